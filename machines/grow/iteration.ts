import { Playback } from '../playback/playback.ts';
import { piAgent } from '../simulation/pi-agent.ts';
import type { AgentDefinition } from '../simulation/environment.ts';
import type { RunScript, ScriptedTurn } from '../types/run-script.ts';
import {
  decideStopReason,
  createHandoff,
  type Backlog,
  type GrowStopReason,
  type Handoff,
} from './decision.ts';
import { LOOP_PROMPT } from './scheduler.ts';

export interface Iteration {
  playback: Playback;
  handoff: Handoff;
  /** `undefined` if the loop continues. */
  stopReason?: GrowStopReason;
  /** The step at which the work is complete. */
  handoffStepIndex: number;
}

const growAgent: AgentDefinition = {
  ...piAgent,
  getTools: (run) =>
    new Map([
      ...piAgent.getTools(run),
      [
        'grow_loop',
        { category: 'other', parameters: {}, execute: () => ({ text: 'Scheduled.', isError: false }) },
      ],
    ]),
};

const createPlayback = (run: RunScript) => new Playback({ run, agent: growAgent }, { mode: 'parallel' });

/** To continue, the model calls `grow_loop` before its closing answer. */
function appendScheduleCall(turns: ScriptedTurn[]): ScriptedTurn[] {
  const closingText = turns.find(({ calls }) => calls.length === 0)?.text;
  return [
    ...turns.filter(({ calls }) => calls.length > 0),
    {
      text: closingText,
      beat: 'done',
      durationMs: 1000,
      calls: [{ tool: 'grow_loop', args: {}, durationMs: 10 }],
    },
    { text: 'The next task is scheduled.', durationMs: 500, calls: [] },
  ];
}

/** Simulates one run for the first remaining item that has a run. */
export function createNextIteration(backlog: Backlog, previousIterations: Iteration[]): Iteration {
  const openItems = previousIterations.at(-1)?.handoff.remainingItems ?? backlog.items;
  const item = openItems.find(({ run }) => run);
  if (!item?.run)
    throw new Error(
      `Cannot start iteration ${previousIterations.length + 1}: no remaining backlog item has a run.`,
    );
  const run = { ...item.run, prompt: previousIterations.length > 0 ? LOOP_PROMPT : backlog.prompt };
  const workPlayback = createPlayback(run);
  const handoff = createHandoff(item, openItems, workPlayback.trace);
  const stopReason = decideStopReason(
    handoff,
    previousIterations.map((iteration) => iteration.handoff),
  );
  return {
    playback: stopReason ? workPlayback : createPlayback({ ...run, turns: appendScheduleCall(run.turns) }),
    handoff,
    stopReason,
    handoffStepIndex: workPlayback.lastStepIndex - 1,
  };
}

/** Returns `iteration` with its last response aborted by Escape. The earlier `grow_loop` call is unaffected. */
export function abortClosingAnswer(iteration: Iteration): Iteration {
  const { source, options, trace } = iteration.playback;
  const playback = new Playback(source, options, [
    { triggerEvent: `assistant_start:${trace.turns.length}`, delayMs: 1, action: 'escape' },
  ]);
  return { ...iteration, playback };
}
