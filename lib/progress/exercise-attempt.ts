import type { ExerciseSetup } from '#machines/practice/attempt.ts';
import { dropReplacedContents } from '#machines/practice/replaced-contents.ts';
import type { ScriptedCall, ScriptedTurn } from '#machines/types/run-script.ts';
import type { RecordKey } from './records.ts';
import type { ProgressStore } from './store.ts';
import type { StoredAttempt, StoredCall, StoredTurn } from './stored-turns.ts';

type ExerciseKey = RecordKey<'exercise'>;

const fromStoredCall = ({ tool, ms, args, recording }: StoredCall): ScriptedCall => ({
  tool,
  durationMs: ms,
  args,
  recording: recording && {
    output: recording.output,
    exitCode: recording.exit,
    changes: recording.changes,
    hasTestedResult: recording.tested,
  },
});

const toStoredCall = ({ tool, durationMs, args, recording }: ScriptedCall): StoredCall => ({
  tool,
  ms: durationMs,
  args,
  recording: recording && {
    output: recording.output,
    exit: recording.exitCode,
    changes: recording.changes,
    tested: recording.hasTestedResult,
  },
});

export const fromStoredTurns = (turns: StoredTurn[]) =>
  turns.map(({ say, ms, calls }): ScriptedTurn => ({
    text: say,
    durationMs: ms,
    calls: calls.map(fromStoredCall),
  }));

export const toStoredTurns = (turns: ScriptedTurn[]) =>
  turns.map(({ text, durationMs, calls }): StoredTurn => ({
    say: text,
    ms: durationMs,
    calls: calls.map(toStoredCall),
  }));

/** Saves `turns`, which continue or shorten `base`. An attempt that has replaced `base` meanwhile becomes a version. */
export function saveTurns(
  store: ProgressStore,
  key: ExerciseKey,
  base: StoredAttempt | undefined,
  setup: ExerciseSetup,
  turns: ScriptedTurn[],
) {
  const reason = store.getLatest(key)?.value === base ? undefined : 'replace';
  store.save(key, { setup, turns: toStoredTurns(dropReplacedContents(turns)) }, reason);
}

/** Saves the verdict on `attempt`, unless that is no longer the current one. */
export function saveVerdict(
  store: ProgressStore,
  key: ExerciseKey,
  attempt: StoredAttempt,
  verdict: NonNullable<StoredAttempt['verdict']>,
) {
  const record = store.getLatest(key);
  if (record?.value !== attempt) return;
  const hasPassed = verdict.passed || attempt.hasPassed;
  store.put(key, { ...record, savedAt: Date.now(), value: { ...attempt, verdict, hasPassed } });
}

/** Gives a migrated attempt the exercise's current setup, so that later edits to the exercise do not affect it. */
export function pinSetup(store: ProgressStore, key: ExerciseKey, setup: ExerciseSetup) {
  const record = store.getLatest(key);
  if (record && !record.value.setup && record.value.turns.length > 0)
    store.put(key, { ...record, value: { setup, ...record.value } });
}
