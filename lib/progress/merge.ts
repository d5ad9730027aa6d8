import {
  FORMAT_VERSION,
  getKind,
  type ProgressRecord,
  type RecordReader,
  type RecordValues,
  type Submission,
  type Version,
} from './records.ts';
import type { ProgressStore } from './store.ts';
import { getSubmissionsKey, listSubmissions } from './submissions.ts';
import { compareValues, containsWork, listVersions } from './versions.ts';

export type Records = ReadonlyMap<string, ProgressRecord>;

/** Returns the better of two records for `key`, with the other's work among its versions. */
export function mergeRecord(key: string, local: ProgressRecord | undefined, imported: ProgressRecord) {
  if (!local) return imported;
  if (getKind(key) === 'attempts') {
    const value = [...new Set([local, imported].flatMap((record) => record.value as string[]))];
    return { ...local, savedAt: Math.max(local.savedAt, imported.savedAt), value };
  }
  if (getKind(key) === 'submissions') {
    const entries = [local, imported].flatMap((record) => record.value as Submission[]);
    const value = [...new Map(entries.map((entry) => [JSON.stringify(entry), entry]))]
      .sort(
        ([firstJson, first], [secondJson, second]) =>
          first.at - second.at || (firstJson < secondJson ? -1 : 1),
      )
      .map(([, entry]) => entry);
    return { ...local, savedAt: Math.max(local.savedAt, imported.savedAt), value };
  }
  if (getKind(key) === 'prediction') {
    const values = [local, imported].map(({ value }) => value as RecordValues['prediction']);
    const [firstAnswer] = values
      .filter(({ given }) => given)
      .sort((a, b) => (a.givenAt ?? 0) - (b.givenAt ?? 0));
    const isRevealed = values.some((value) => value.isRevealed) || undefined;
    return {
      ...local,
      savedAt: Math.max(local.savedAt, imported.savedAt),
      value: { ...firstAnswer, isRevealed },
    };
  }
  // The learner has already seen this value set aside, and may have chosen the current one over it.
  const isKnown = local.versions?.some(
    (version) => containsWork(key, version, imported) && compareValues(key, version, imported) <= 0,
  );
  const [current, displaced] =
    isKnown || compareValues(key, local, imported) <= 0 ? [local, imported] : [imported, local];
  const allVersions: Version[] = [
    ...(local.versions ?? []),
    ...(imported.versions ?? []),
    { savedAt: displaced.savedAt, value: displaced.value, reason: 'import' },
  ];
  const versions = listVersions(key, { ...current, versions: allVersions });
  return { ...current, versions: versions.length > 0 ? versions : undefined };
}

/** Returns `imported` with an `isUntracked` entry for each task whose result has submissions on only one side. */
function addUntrackedSubmissions(local: RecordReader, imported: Records): Records {
  const records = new Map(imported);
  for (const taskKey of imported.keys().map((key) => key.replace(/^submissions:/, ''))) {
    const key = getSubmissionsKey(taskKey);
    if (Boolean(local.get(key)) === imported.has(key)) continue;
    const [entry] = listSubmissions(imported.has(key) ? local : imported, taskKey);
    if (entry)
      records.set(
        key,
        mergeRecord(key, imported.get(key), { format: FORMAT_VERSION, savedAt: entry.at, value: [entry] }),
      );
  }
  return records;
}

export const mergeRecords = (local: Records, imported: Records): Records =>
  new Map([
    ...local,
    ...[...addUntrackedSubmissions(local, imported)].map(
      ([key, record]) => [key, mergeRecord(key, local.get(key), record)] as const,
    ),
  ]);

/** Merges `records` into `store`, and counts the records added and replaced and the versions added. */
export function mergeIntoStore(store: ProgressStore, records: Records) {
  const counts = { added: 0, replaced: 0, versions: 0 };
  for (const [key, record] of addUntrackedSubmissions(store, records)) {
    const previous = store.get(key);
    const merged = mergeRecord(key, previous, record);
    if (JSON.stringify(previous) === JSON.stringify(merged)) continue;
    store.put(key, merged);
    if (!previous) counts.added++;
    else if (JSON.stringify(previous.value) !== JSON.stringify(merged.value)) counts.replaced++;
    const previousVersions = listVersions(key, previous);
    counts.versions += listVersions(key, merged).filter(
      (version) => !previousVersions.some((other) => containsWork(key, other, version)),
    ).length;
  }
  return counts;
}
