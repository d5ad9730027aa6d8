/** The format of `cmi.suspend_data`, which SCORM 1.2 limits to 4,096 characters. */

/** At `KEY_HASH_LENGTH` characters each, these leave 346 characters for the header and the group labels. */
export const MAX_TRACKED_KEYS = 750;
const KEY_HASH_LENGTH = 5;
const HASH_ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';
const SUSPEND_DATA_PATTERN = /^1:(\w+):([\d.]+):([\w-]*)((?::\d+\.(?:[\w-]{5})+)*)$/;

export interface SuspendState {
  /** Random. It names this attempt's records in every browser. */
  attemptId: string;
  /** The score that the LMS had without readable suspend data, or 0. */
  minimumScore: number;
  /** The hash of the chosen route's id, or `''` if there has been no choice. */
  routeHash: string;
  /** By the hash of a record's key: 1 if it is achieved and 0 if not, or the value of a `revision` record. */
  outcomes: Map<string, number>;
}

/** Returns 30 bits of the FNV-1a hash of `key`. Unlike an index, it stays valid when lessons are added or reordered. */
export function hashKey(key: string): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(key)) hash = Math.imul(hash ^ byte, 0x01000193);
  return Array.from(
    { length: KEY_HASH_LENGTH },
    (_, index) => HASH_ALPHABET[(hash >>> (2 + 6 * index)) & 63],
  ).join('');
}

export function serializeSuspendData({ attemptId, minimumScore, routeHash, outcomes }: SuspendState): string {
  const groups = [...Map.groupBy(outcomes.keys(), (hash) => outcomes.get(hash))].map(
    ([outcome, hashes]) => `${outcome}.${hashes.join('')}`,
  );
  return [1, attemptId, minimumScore, routeHash, ...groups].join(':');
}

/** Returns `undefined` if `text` is not the output of `serializeSuspendData`. */
export function parseSuspendData(text: string): SuspendState | undefined {
  const [, attemptId, minimumScore, routeHash = '', groups = ''] = SUSPEND_DATA_PATTERN.exec(text) ?? [];
  if (!attemptId) return undefined;
  const outcomes = new Map<string, number>();
  for (const [, outcome, hashes = ''] of groups.matchAll(/(\d+)\.([\w-]+)/g))
    for (const [hash] of hashes.matchAll(/.{5}/g)) outcomes.set(hash, Number(outcome));
  return { attemptId, minimumScore: Number(minimumScore) || 0, routeHash, outcomes };
}
