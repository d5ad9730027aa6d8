import type { Language } from '../../types/run-script.ts';
import { ScenarioFailure } from '../failure.ts';
import type { LoopEnding } from '../rules/rule.ts';
import type { RunRecorder } from '../run-recorder.ts';

/** A function that the learner's code returned or passed to the grader. */
export class LearnerFunction {
  readonly id: number;

  constructor(id: number) {
    this.id = id;
  }
}

/** A value that a driver builds: `kind` selects its decoder. Plain data arrives as dictionaries or objects instead. */
export class HostValue {
  readonly kind: string;
  readonly fields: Record<string, unknown>;

  constructor(kind: string, fields: Record<string, unknown>) {
    this.kind = kind;
    this.fields = fields;
  }
}

/** Thrown by a callback, so that the learner's call of it throws. */
export class HostError extends Error {}

/** A call of the learner's code. A name is that of an export, in camel case, which Python's driver converts. */
export interface Invocation {
  target: string | LearnerFunction | HostValue;
  args: unknown[];
}

/** Yields calls of the learner's code, and receives how each ended. */
export type Procedure<Result = void> = Generator<Invocation, Result, LoopEnding>;

/** It may be a generator, to call back into the learner's code. In TypeScript it is then asynchronous. */
export type Callback = (...args: never[]) => unknown;

/** Returns an object with attributes, whose names are in snake case in Python. */
export const createObject = (members: Record<string, unknown>) => new HostValue('object', { members });

/** Returns a function that returns a promise in TypeScript. Any other callback is synchronous. */
export const createAsyncFunction = (callback: Callback) => new HostValue('async', { callback });

/** Calls the learner's code and returns its value. The scenario fails if it throws. */
export function* callLearner(target: Invocation['target'], ...args: unknown[]): Procedure<unknown> {
  const ending = yield { target, args };
  if ('value' in ending) return ending.value;
  const { error, line } = ending;
  throw line
    ? new ScenarioFailure('exceptionAtLine', { error, line })
    : new ScenarioFailure('exception', { error });
}

export interface TestContext {
  language: Language;
  seed: number;
  /** What is recorded here is replayed in the page. */
  recorder: RunRecorder;
  /** The total of the learner's waits, on the virtual clock. */
  readonly waitedMs: number;
}

/** A file of the agent other than its loop. A test throws a `ScenarioFailure` when the learner's code is wrong. */
export interface Part {
  fileNames: Record<Language, string>;
  tests: Record<string, (context: TestContext) => Procedure>;
}
