import { parseAttempt } from './stored-attempt.ts';
import { extractWork, pruneAlternatives } from './alternatives.ts';
import { isAchieved, type ProgressRecord } from './records.ts';

export type Records = ReadonlyMap<string, ProgressRecord>;

const readTurns = (key: string, { value }: ProgressRecord) =>
  (key.startsWith('attempt:') && parseAttempt(String(value))) || [];

/** An attempt passed if it is finished and its goal was recorded no earlier than its last turn. */
function hasPassed(key: string, record: ProgressRecord, records: Records): boolean {
  const goal = records.get(key.replace(/^attempt:/, 'goal:'));
  const isFinished = readTurns(key, record).at(-1)?.calls.length === 0;
  return isFinished && record.passed !== false && goal !== undefined && goal.at >= record.at;
}

function createCandidate(key: string, records: Records) {
  const record = records.get(key);
  if (!record) return [];
  const { value, at } = record;
  const passed = hasPassed(key, record, records);
  const rank = [
    passed || isAchieved(record),
    extractWork(key, record) !== undefined,
    typeof value === 'object' && !value.pending,
    readTurns(key, record).length,
    at,
  ].map(Number);
  return [{ record, passed, rank, json: JSON.stringify(value) }];
}

type Candidate = ReturnType<typeof createCandidate>[number];

/** A total order, best first, so that the result does not depend on which side is imported. */
function compareCandidates(first: Candidate, second: Candidate): number {
  const differences = second.rank.map((score, index) => score - (first.rank[index] ?? 0));
  return differences.find((difference) => difference !== 0) ?? (first.json < second.json ? -1 : 1);
}

/** For each key, the better record, with the other's text or turns in `alternatives`. */
export function mergeRecords(local: Records, imported: Records): Records {
  const merged = new Map<string, ProgressRecord>();
  const notPassed: [string, ProgressRecord][] = [];
  for (const key of new Set([...local.keys(), ...imported.keys()])) {
    const candidates = [...createCandidate(key, local), ...createCandidate(key, imported)];
    const [best] = candidates.toSorted(compareCandidates);
    if (!best) continue;
    const allWork = candidates.flatMap(({ record }) => [
      extractWork(key, record),
      ...(record.alternatives ?? []),
    ]);
    const alternatives = pruneAlternatives(key, best.record, allWork);
    const record = {
      ...best.record,
      alternatives: alternatives.length > 0 ? alternatives : undefined,
      passed: undefined,
    };
    merged.set(key, record);
    if (!best.passed) notPassed.push([key, record]);
  }
  // A goal from the other side must not make a failed attempt count as passed in the next merge.
  for (const [key, record] of notPassed) if (hasPassed(key, record, merged)) record.passed = false;
  return merged;
}
