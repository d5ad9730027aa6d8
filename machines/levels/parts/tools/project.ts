import { quoteValue, ScenarioFailure, type Failure } from '../../failure.ts';
import type { LoopEnding } from '../../rules/rule.ts';
import { callLearner, HostValue, type Procedure } from '../part.ts';

/** A result may have 20,000 characters of content. The remainder is for a notice. */
export const MAX_RESULT_LENGTH = 20_500;

export interface Project {
  root: string;
  /** Returns the current text of `path`, which is relative to `root`. */
  readFile(path: string): Procedure<string>;
}

export function assertBehavior(
  condition: unknown,
  key: string,
  values?: Failure['values'],
): asserts condition {
  if (!condition) throw new ScenarioFailure(`tools.${key}`, values);
}

const runFileOperation = (name: string, argument: unknown) =>
  callLearner(new HostValue('fileOperation', { name }), argument) as Procedure<string>;

/** Runs `test` on a temporary directory. A path in `files` is relative to the project's root, and may start with `../`. */
export function* runInProject(
  files: Record<string, string>,
  test: (project: Project) => Procedure,
): Procedure {
  const entries = Object.entries(files).map(([path, text]) => [
    `project/${path}`.replace('project/../', ''),
    text,
  ]);
  const directory = yield* runFileOperation('createDirectory', Object.fromEntries(entries));
  const root = `${directory}${directory.includes('\\') ? '\\' : '/'}project`;
  try {
    yield* test({ root, readFile: (path) => runFileOperation('readFile', `${root}/${path}`) });
  } finally {
    yield* runFileOperation('removeDirectory', directory);
  }
}

/** Calls a function that must return a string which is not empty. */
export function* callForText(target: string, ...args: unknown[]): Procedure<string> {
  const text = yield* callLearner(target, ...args);
  assertBehavior(typeof text === 'string' && text !== '', 'notText', { actual: quoteValue(text) });
  return text;
}

/** Returns the error's description, or `undefined` if the function returns. */
export function* callForError(target: string, ...args: unknown[]): Procedure<string | undefined> {
  const ending: LoopEnding = yield { target, args };
  return 'error' in ending ? ending.error : undefined;
}

export const containsNumber = (text: string, value: number) => text.match(/\d+/g)?.includes(`${value}`);
