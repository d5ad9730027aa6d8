import type { Language } from '../../types/run-script.ts';
import type { LoopEnding } from '../rules/rule.ts';
import { RunRecorder } from '../run-recorder.ts';
import { HostError, HostValue, LearnerFunction, type Part, type Procedure } from './part.ts';

/** `frame` identifies the procedure that waits for an invocation to end. */
export type PartMessage =
  { type: 'callback'; id: number; args: unknown[] } | { type: 'return'; frame: number; ending: LoopEnding };

/** The driver performs each `invocation` and sends `return`, until it receives a result or an error. */
type PartReply = { invocation: unknown; frame: number } | { result: unknown } | { error: string };

const isProcedure = (value: unknown): value is Procedure<unknown> =>
  Object.prototype.toString.call(value) === '[object Generator]';

const mapValues = (object: object, convert: (value: unknown) => unknown) =>
  Array.isArray(object)
    ? object.map(convert)
    : Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value)]));

/** Runs one test of a part. Calls go in both directions as JSON, in which `$kind` marks what is not plain data. */
export class PartRun {
  readonly recorder = new RunRecorder();
  isFinished = false;
  waitedMs = 0;
  readonly language: Language;
  readonly seed: number;
  /** The callbacks and host values that the driver has received, by id. */
  readonly #hostValues: unknown[] = [];
  /** The first is the test. The others are callbacks that call the learner's code. */
  readonly #procedures: Procedure<unknown>[];

  constructor(test: Part['tests'][string], language: Language, seed: number) {
    this.language = language;
    this.seed = seed;
    this.#procedures = [test(this)];
  }

  recordWait(durationMs: number) {
    this.waitedMs += durationMs;
    this.recorder.advanceClock(durationMs);
  }

  /** Without `message`, starts the test. */
  handleMessage(message?: PartMessage): PartReply {
    try {
      if (message?.type !== 'callback') return this.#resumeProcedure(message?.frame ?? 0, message?.ending);
      const callback = this.#hostValues[message.id] as (...args: unknown[]) => unknown;
      const result = callback(...message.args.map((value) => this.#decodeValue(value)));
      return isProcedure(result)
        ? this.#resumeProcedure(this.#procedures.push(result) - 1)
        : { result: this.#encodeValue(result) };
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      return { error: error.message };
    }
  }

  #resumeProcedure(frame: number, ending?: LoopEnding): PartReply {
    const step = this.#procedures[frame]?.next(this.#decodeValue(ending) as LoopEnding);
    if (!step?.done) return { invocation: this.#encodeValue(step?.value), frame };
    this.isFinished = frame === 0;
    return { result: this.#encodeValue(step.value) };
  }

  #encodeValue(value: unknown): unknown {
    if (typeof value === 'function') return { $kind: 'callback', id: this.#hostValues.push(value) - 1 };
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof LearnerFunction) return { $kind: 'learnerFunction', id: value.id };
    if (!(value instanceof HostValue)) return mapValues(value, (item) => this.#encodeValue(item));
    const id = this.#hostValues.push(value) - 1;
    return { ...Object(this.#encodeValue(value.fields)), $kind: value.kind, id };
  }

  #decodeValue(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const { $kind, id = 0 }: { $kind?: unknown; id?: number } = value;
    if ($kind === 'learnerFunction') return new LearnerFunction(id);
    return $kind === 'hostValue' ? this.#hostValues[id] : mapValues(value, (item) => this.#decodeValue(item));
  }
}
