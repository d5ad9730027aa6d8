import javascriptSdkErrors from 'openai/core/error.mjs' with { type: 'text' };
import { DRIVER_FILES } from '#lib/loop-project/scenario-tests/driver-files.ts';
import loopTypes from '#lib/loop-project/typescript/types.ts' with { type: 'text' };
import type { DriverMessage } from '#machines/levels/grader.ts';
import { createFileMap, WORKSPACE_DIRECTORY } from '#machines/types/file-map.ts';
import type { Language } from '#machines/types/run-script.ts';
import { createDisk } from '../disk.ts';
import type { Engines } from '../shell.ts';
import javascriptMain from './javascript/main.mjs' with { type: 'text' };
import javascriptSdk from './javascript/openai.mjs' with { type: 'text' };
import pythonMain from './python/main.py' with { type: 'text' };
import pythonSdk from './python/openai.py' with { type: 'text' };
import pythonSdkSurface from './python/sdk-surface.json' with { type: 'json' };

/** The SDK's modules that a loop imports types from. `import { type T }` still loads its module. */
const TYPE_MODULES = ['', '/chat', '/chat/completions', '/chat/completions/completions', '/shared'].map(
  (path) => [`node_modules/openai/resources${path}/index.js`, 'export {};'],
);

const DRIVERS = {
  python: {
    entry: 'main.py',
    files: {
      ...DRIVER_FILES.python,
      'main.py': pythonMain,
      'openai.py': pythonSdk,
      'sdk-surface.json': JSON.stringify(pythonSdkSurface),
    },
  },
  javascript: {
    entry: 'main.mjs',
    files: {
      ...DRIVER_FILES.javascript,
      ...Object.fromEntries(TYPE_MODULES),
      'main.mjs': javascriptMain,
      'types.ts': loopTypes,
      'node_modules/openai/index.js': javascriptSdk,
      'node_modules/openai/core/error.mjs': javascriptSdkErrors,
      'node_modules/openai/internal/errors.mjs': 'export const castToError = (error) => error;',
    },
  },
};
const MAX_PRINTED_LENGTH = 20_000;
/** About a second of computation. Python's driver counts lines instead. */
const MAX_INSTRUCTION_COUNT = 50_000_000;

/**
 * Runs the language's driver on the learner's file until `handleMessage` stops it. Returns what the code printed, and
 * the cause to report if the process ended by itself.
 */
export async function runDriver(
  { language, code, fileName }: { language: Language; code: string; fileName: string },
  engines: Engines,
  handleMessage: (message: DriverMessage) => { value?: unknown; stop?: true },
) {
  const { entry, files } = DRIVERS[language];
  const printed = { stdout: '', stderr: '' };
  const hostErrors: unknown[] = [];
  await engines[language].run({
    args: [entry],
    cwd: WORKSPACE_DIRECTORY,
    env: {},
    stdin: new Uint8Array(),
    disk: createDisk(createFileMap({ ...files, [fileName]: code })),
    maxInstructionCount: MAX_INSTRUCTION_COUNT,
    write(stream, text) {
      printed[stream] = (printed[stream] + text).slice(-MAX_PRINTED_LENGTH);
      return true;
    },
    onDiskChange() {},
    callHost(message) {
      try {
        return JSON.stringify(handleMessage(JSON.parse(message)));
      } catch (error) {
        hostErrors.push(error);
        return JSON.stringify({ stop: true });
      }
    },
  });
  // An error in `handleMessage` must not reach the learner's code, where it would look like theirs.
  if (hostErrors.length > 0) throw hostErrors[0];
  return {
    output: printed.stdout + printed.stderr,
    endlessLine: new RegExp(`interrupted(?: at line |[^]*?${fileName}:)(\\d+)`).exec(printed.stderr)?.[1],
    error:
      printed.stderr
        .trim()
        .split('\n')
        .findLast((text) => !text.startsWith(' ')) || 'The program exited.',
  };
}
