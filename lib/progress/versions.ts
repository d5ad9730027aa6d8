import {
  getKind,
  getLearnerInput,
  isAchieved,
  isPending,
  type ProgressRecord,
  type RecordKey,
  type RecordKind,
  type RecordValues,
  type SavedValue,
  type Version,
} from './records.ts';
import type { ProgressStore } from './store.ts';

/** Kinds whose text is cleared when it is sent. An older draft must not return over the empty one. */
const DRAFT_KINDS: RecordKind[] = ['message', 'response'];

function computeRank(key: string, saved: SavedValue): number[] {
  const kind = getKind(key);
  const size =
    kind === 'exercise'
      ? (saved.value as RecordValues['exercise']).turns.length
      : (kind === 'hints' || kind === 'revision') && saved.value;
  const hasLearnerInput = !DRAFT_KINDS.includes(kind) && getLearnerInput(key, saved) !== '';
  return [isAchieved(saved), hasLearnerInput, !isPending(saved), size, saved.savedAt].map(Number);
}

/** A total order of the values for `key`, best first. docs/progress.md lists its criteria. */
export function compareValues(key: string, first: SavedValue, second: SavedValue): number {
  const firstRank = computeRank(key, first);
  const difference = computeRank(key, second)
    .map((score, index) => score - (firstRank[index] ?? 0))
    .find(Boolean);
  if (difference) return difference;
  const [firstJson, secondJson] = [JSON.stringify(first.value), JSON.stringify(second.value)];
  return (
    secondJson.length - firstJson.length || Number(firstJson > secondJson) - Number(firstJson < secondJson)
  );
}

/** Whether `container` has all the work of `saved`: the same text, or the same turns and possibly more. */
export function containsWork(key: string, container: SavedValue, saved: SavedValue): boolean {
  const [containerInput, savedInput] = [getLearnerInput(key, container), getLearnerInput(key, saved)];
  if (isAchieved(saved)) return isAchieved(container) && containerInput === savedInput;
  return getKind(key) === 'exercise' ? containerInput.startsWith(savedInput) : containerInput === savedInput;
}

/** Returns the versions of `record` whose work neither its value nor a better version contains, latest first. */
export function listVersions<Kind extends RecordKind>(key: string, record: ProgressRecord<Kind> | undefined) {
  if (!record?.versions) return [];
  const distinctVersions: Version<Kind>[] = [];
  for (const version of record.versions.toSorted((first, second) => compareValues(key, first, second))) {
    const isRedundant = [record, ...distinctVersions].some((other) => containsWork(key, other, version));
    if (getLearnerInput(key, version) && !isRedundant) distinctVersions.push(version);
  }
  return distinctVersions.sort((first, second) => second.savedAt - first.savedAt);
}

/** Makes `version` current, with its verdict. The previous value becomes a version. */
export const restoreVersion = (store: ProgressStore, key: RecordKey, version: Version) =>
  store.save(key, version.value, 'restore');
