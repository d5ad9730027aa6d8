import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import javascriptRunner from './javascript/run.mjs' with { type: 'text' };
import pythonRequirements from './python/requirements.txt' with { type: 'text' };
import pythonRunner from './python/run.py' with { type: 'text' };
import { DRIVER_FILES } from './driver-files.ts';

const TEST_DIRECTORY = 'scenario-tests';

const RUNNERS = {
  python: {
    files: { 'run.py': pythonRunner },
    command: `python ${TEST_DIRECTORY}/run.py`,
    dependencies: pythonRequirements.trim().split('\n'),
  },
  javascript: {
    files: { 'run.mjs': javascriptRunner },
    command: `node ${TEST_DIRECTORY}/run.mjs`,
    dependencies: [],
  },
};

/**
 * Returns a project's test command, its files by path from the project's root, and the requirement specifiers of the
 * packages that it needs besides `openai`. `graderSource` is the content of `grader.js` in `dist/workers/`.
 */
export function createScenarioTests(
  language: Language,
  { scenarios }: Pick<Level, 'scenarios'>,
  graderSource: string,
): { command: string; dependencies: string[]; files: Record<string, string> } {
  const runner = RUNNERS[language];
  const files = Object.entries({
    ...runner.files,
    ...DRIVER_FILES[language],
    'grader.js': graderSource,
    'scenarios.json': `${JSON.stringify(scenarios, null, 2)}\n`,
  });
  return {
    ...runner,
    files: Object.fromEntries(files.map(([name, text]) => [`${TEST_DIRECTORY}/${name}`, text])),
  };
}
