import { LevelGrader, type ScenarioResult } from '#machines/levels/grader.ts';
import { LOOP_FILE_NAMES } from '#machines/levels/scenario.ts';
import { createFileMap, WORKSPACE_DIRECTORY } from '#machines/types/file-map.ts';
import { createDisk } from '../disk.ts';
import type { LevelSubmission } from '../protocol.ts';
import type { Engines } from '../shell.ts';
import javascriptDriver from './javascript/driver.mjs' with { type: 'text' };
import javascriptSdk from './javascript/openai.mjs' with { type: 'text' };
import pythonDriver from './python/driver.py' with { type: 'text' };
import pythonSdk from './python/openai.py' with { type: 'text' };

const DRIVERS = {
  python: { entry: 'driver.py', files: { 'driver.py': pythonDriver, 'openai.py': pythonSdk } },
  javascript: {
    entry: 'driver.mjs',
    files: { 'driver.mjs': javascriptDriver, 'node_modules/openai/index.js': javascriptSdk },
  },
};
const MAX_PRINTED_LENGTH = 20_000;
/** About a second of computation. Python's driver counts lines instead. */
const MAX_INSTRUCTION_COUNT = 50_000_000;

/** Runs a learner's loop against each scenario until one fails. Returns the results and what the code printed. */
export async function runLevel(
  { language, code, scenarios, seed }: LevelSubmission,
  engines: Engines,
  onResult?: (result: ScenarioResult) => void,
) {
  const grader = new LevelGrader(scenarios, seed, onResult);
  const { entry, files } = DRIVERS[language];
  const printed = { stdout: '', stderr: '' };
  const graderErrors: unknown[] = [];
  await engines[language].run({
    args: [entry],
    cwd: WORKSPACE_DIRECTORY,
    env: {},
    stdin: new Uint8Array(),
    disk: createDisk(createFileMap({ ...files, [LOOP_FILE_NAMES[language]]: code })),
    maxInstructionCount: MAX_INSTRUCTION_COUNT,
    write(stream, text) {
      printed[stream] = (printed[stream] + text).slice(-MAX_PRINTED_LENGTH);
      return true;
    },
    onDiskChange() {},
    callHost(message) {
      try {
        return JSON.stringify(grader.handleMessage(JSON.parse(message)));
      } catch (error) {
        graderErrors.push(error);
        return JSON.stringify({ stop: true });
      }
    },
  });
  // An error in the grader must not reach the learner's code, where it would look like theirs.
  if (graderErrors.length > 0) throw graderErrors[0];
  if (!grader.isFinished) {
    // The process ended although the function neither returned nor threw.
    const line = /interrupted[^]*?loop\.\w+:(\d+)/.exec(printed.stderr)?.[1];
    const error =
      printed.stderr
        .trim()
        .split('\n')
        .findLast((text) => !text.startsWith(' ')) || 'The program exited.';
    grader.finishScenario(
      line ? { key: 'endlessLoop', values: { line } } : { key: 'exception', values: { error } },
      Boolean(line),
    );
  }
  return { results: grader.results, output: printed.stdout + printed.stderr };
}
