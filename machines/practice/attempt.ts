import { getArgumentError, parseNumber } from '../tools/arguments.ts';
import { bashTool } from '../tools/bash.ts';
import { applyBashLimits, validateTimeout } from '../tools/bash-limits.ts';
import { EXERCISE_TOOLS } from '../tools/exercise-tools.ts';
import { isShellCall } from '../tools/registry.ts';
import { Playback } from '../playback/playback.ts';
import { piAgent } from '../simulation/pi-agent.ts';
import {
  DEFAULT_MODEL_DURATION_MS,
  type RunScript,
  type ScriptedTurn,
  type Recording,
} from '../types/run-script.ts';
import type { Files } from '../types/events.ts';
import type { FileMap } from '../types/file-map.ts';
import { getFileSnapshot } from '../trace/file-snapshots.ts';
import { addTestSummary } from '../command-analysis/test-report.ts';

export type CommandRunner = (
  command: string,
  fileMap: FileMap,
  timeoutSeconds?: number,
) => Promise<Recording>;

const exerciseAgent = { ...piAgent, getTools: () => EXERCISE_TOOLS };

/** What an attempt starts from. It is saved with the attempt, so that an author's later edits do not change its replay. */
export interface ExerciseSetup {
  prompt: string;
  files: Files;
  /** The steering message that opens a turn, by the turn's index. */
  steering: Record<number, string>;
}

export const getExerciseSetup = ({ prompt, files = {}, turns }: RunScript): ExerciseSetup => ({
  prompt,
  files,
  steering: Object.fromEntries(
    turns.flatMap(({ steer }, index) => (steer === undefined ? [] : [[index, steer]])),
  ),
});

/** Returns the script that takes the place of `solution` in an attempt that began with `setup`. */
export function applySetup(solution: RunScript, { prompt, files, steering }: ExerciseSetup): RunScript {
  const turns: ScriptedTurn[] = [];
  for (const [index, steer] of Object.entries(steering))
    turns[Number(index)] = { steer, durationMs: 0, calls: [] };
  return { ...solution, prompt, files, turns };
}

/** Simulates the learner's `turns` as a script, with the prompt and the steering messages of `solution`. */
export function createAttempt(solution: RunScript, title: string, turns: ScriptedTurn[]) {
  const getSteeringMessage = (index: number) => solution.turns[index]?.steer;
  const isOver = turns.at(-1)?.calls.length === 0 && getSteeringMessage(turns.length) === undefined;
  // A placeholder turn makes the loop reach the model call that the learner answers next.
  const script = (isOver ? turns : [...turns, { durationMs: DEFAULT_MODEL_DURATION_MS, calls: [] }]).map(
    (turn, index) => ({
      ...turn,
      calls: turn.calls.map(addTestSummary),
      steer: getSteeringMessage(index),
    }),
  );
  const run: RunScript = {
    ...solution,
    title,
    note: undefined,
    turns: script,
    offers: [],
    goals: [],
    compaction: undefined,
  };
  const playback = new Playback(
    { run, agent: exerciseAgent, isInteractive: true, isLearnerControlled: true },
    { mode: 'parallel' },
  );
  const stepIndex = isOver
    ? playback.lastStepIndex
    : playback.steps.findLastIndex(({ kind }) => kind === 'drafting');
  return { playback, stepIndex, isOver, fileMap: getFileSnapshot(run.files, playback.trace).fileMap };
}

/** Appends `turn` and records each of its shell commands by running it on the files as they are at that call. */
export async function appendTurn(
  solution: RunScript,
  previousTurns: ScriptedTurn[],
  turn: ScriptedTurn,
  runCommand: CommandRunner,
): Promise<ScriptedTurn[]> {
  const calls = turn.calls.map((call) => ({ ...call }));
  const turns = [...previousTurns, { ...turn, calls }];
  for (const [index, call] of calls.entries()) {
    if (!isShellCall(call) || getArgumentError(call.tool, bashTool, call.args)) continue;
    const { trace } = createAttempt(solution, '', turns).playback;
    const { fileMap } = getFileSnapshot(
      solution.files,
      trace,
      trace.turns[previousTurns.length]?.calls[index]?.ended?.index,
    );
    call.recording =
      validateTimeout(call.args) ??
      applyBashLimits(await runCommand(String(call.args.command), fileMap, parseNumber(call.args.timeout)));
  }
  return turns;
}
