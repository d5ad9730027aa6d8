import { hashContent } from '#compiler/fs/course-directory.ts';
import { mergeRecords, type Records } from '#lib/progress/merge.ts';
import { pluralize } from '../output.ts';
import { collator, type ExportFile, type FileNotice } from './read-exports.ts';

/** One row of the report. `file` is the learner's latest export. */
export interface Learner extends ExportFile {
  /** The name, with the file if the name is missing or is not unique. */
  label: string;
}

export const getLastActivityMs = (records: Records) =>
  records.values().reduce((latestMs, { savedAt }) => Math.max(latestMs, savedAt), 0);

const getNameKey = ({ name = '' }: ExportFile) => name.toLowerCase();

const hashRecords = ({ records }: ExportFile) =>
  hashContent(JSON.stringify([...records].sort(([first], [second]) => (first < second ? -1 : 1))));

/** Records with one key and one timestamp, to the millisecond, were written once and then exported or imported twice. */
const countSharedRecords = (first: ExportFile, second: ExportFile) =>
  [...first.records].filter(([key, { savedAt }]) => second.records.get(key)?.savedAt === savedAt).length;

/** Drops each file whose records equal those of another, unless the two have different names. */
function dropDuplicates(exportFiles: ExportFile[], notices: FileNotice[]): ExportFile[] {
  const originalsByHash = new Map<string, ExportFile[]>();
  // Named files come first, so that an unnamed copy is the one that is dropped. A copy's path is usually longer.
  const orderedFiles = exportFiles.toSorted(
    (first, second) => Number(!first.name) - Number(!second.name) || first.file.length - second.file.length,
  );
  return orderedFiles.filter((exportFile) => {
    const originals = originalsByHash.getOrInsert(hashRecords(exportFile), []);
    const original = originals.find(
      (candidate) => !exportFile.name || getNameKey(candidate) === getNameKey(exportFile),
    );
    if (!original) return originals.push(exportFile);
    const message = `It has the same records as ${original.file}, which is read instead.`;
    notices.push({ file: exportFile.file, kind: 'duplicate', message });
    return false;
  });
}

/** Merges the files of one name that share a record. A name alone does not identify a learner. */
function mergeNamesakes(namesakes: ExportFile[], notices: FileNotice[]): ExportFile[] {
  const latestFirst = namesakes.toSorted(
    (first, second) => getLastActivityMs(second.records) - getLastActivityMs(first.records),
  );
  const learners: ExportFile[] = [];
  for (const exportFile of latestFirst) {
    const { file } = exportFile;
    const learner = learners.find((candidate) => countSharedRecords(candidate, exportFile) > 0);
    if (learner) {
      learner.records = mergeRecords(learner.records, exportFile.records);
      const message = `It has the same name as ${learner.file} and shares records with it, so they count as one learner.`;
      notices.push({ file, kind: 'merged', message });
      continue;
    }
    if (learners[0]) {
      const message = `It has the same name as ${learners[0].file} but shares no record with it, so each has a row.`;
      notices.push({ file, kind: 'warning', message });
    }
    learners.push({ ...exportFile });
  }
  return learners;
}

/** Warns about rows that share records, as a learner's two unnamed exports do, or two learners' from one browser. */
function reportSharedRecords(learners: Learner[], notices: FileNotice[]) {
  const ownersByKey = new Map<string, Map<number, Learner>>();
  for (const learner of learners) {
    let otherLearner: Learner | undefined;
    for (const [key, { savedAt }] of learner.records) {
      const owner = ownersByKey.getOrInsertComputed(key, () => new Map()).getOrInsert(savedAt, learner);
      if (owner !== learner) otherLearner ??= owner;
    }
    if (!otherLearner) continue;
    const sharedCount = pluralize(countSharedRecords(learner, otherLearner), 'record');
    const message = `It shares the timestamps of ${sharedCount} with ${otherLearner.file}. Each has a row; remove one if they are the same learner's.`;
    notices.push({ file: learner.file, kind: 'warning', message });
  }
}

/** Returns the learners, sorted by name with the unnamed last. */
export function identifyLearners(exportFiles: ExportFile[]) {
  const notices: FileNotice[] = [];
  const filesByName = Map.groupBy(dropDuplicates(exportFiles, notices), getNameKey);
  const learners = [...filesByName]
    .flatMap(([nameKey, files]) => {
      const rows = nameKey ? mergeNamesakes(files, notices) : files;
      return rows.map((row): Learner => {
        const label = row.name && rows.length === 1 ? row.name : `${row.name ?? 'No name'} (${row.file})`;
        return { ...row, label };
      });
    })
    .sort(
      (first, second) =>
        Number(!first.name) - Number(!second.name) || collator.compare(first.label, second.label),
    );
  reportSharedRecords(learners, notices);
  return { learners, notices };
}
