import type { Verdict } from '#machines/practice/grading.ts';
import type { ExerciseSetup } from '#machines/practice/attempt.ts';
import { isObject } from '../json.ts';

export interface StoredAttempt {
  /** What the attempt started from. A migrated attempt has none until its exercise is opened. */
  setup?: ExerciseSetup;
  turns: StoredTurn[];
  /** `checksHash` identifies the hidden tests that gave the verdict. */
  verdict?: Verdict & { checksHash: string };
  /** These turns passed the hidden tests, possibly an earlier version of them. */
  hasPassed?: true;
}

export interface StoredTurn {
  say?: string;
  ms: number;
  calls: StoredCall[];
}

export interface StoredCall {
  tool: string;
  ms: number;
  args: Record<string, unknown>;
  recording?: { output: string; exit: number; changes?: Record<string, string | null>; tested?: boolean };
}

const hasOnlyTexts = (texts: unknown) =>
  Object.values(texts ?? {}).every((text) => text === null || typeof text === 'string');

const isStoredRecording = (value: unknown) =>
  isObject(value) &&
  typeof value.output === 'string' &&
  typeof value.exit === 'number' &&
  hasOnlyTexts(value.changes);

const isStoredCall = (call: unknown) =>
  isObject(call) &&
  typeof call.tool === 'string' &&
  isObject(call.args) &&
  typeof call.ms === 'number' &&
  (call.recording === undefined || isStoredRecording(call.recording));

const isStoredTurn = (turn: unknown) =>
  isObject(turn) &&
  typeof turn.ms === 'number' &&
  typeof (turn.say ?? '') === 'string' &&
  Array.isArray(turn.calls) &&
  turn.calls.every(isStoredCall);

const isSetup = (setup: unknown) =>
  isObject(setup) && typeof setup.prompt === 'string' && [setup.files, setup.steering].every(hasOnlyTexts);

export const isStoredAttempt = (attempt: unknown): attempt is StoredAttempt =>
  isObject(attempt) &&
  Array.isArray(attempt.turns) &&
  attempt.turns.every(isStoredTurn) &&
  (attempt.setup === undefined || isSetup(attempt.setup)) &&
  (attempt.verdict === undefined ||
    (isObject(attempt.verdict) && typeof attempt.verdict.output === 'string'));

export function isResponseDraft(draft: unknown): boolean {
  if (!isObject(draft)) return false;
  const { batch = [], editedFiles = {}, ...texts } = draft;
  return (
    Object.values(texts).every((text) => typeof text === 'string') &&
    Array.isArray(batch) &&
    batch.every((call) => isObject(call) && isStoredCall({ ...call, ms: call.durationMs })) &&
    isObject(editedFiles) &&
    Object.values(editedFiles).every(
      (file) => isObject(file) && typeof file.before === 'string' && typeof file.after === 'string',
    )
  );
}
