import type { CallRecord } from '#machines/trace/trace.ts';

const LEADING_CD_PATTERN = /^(?:cd +(?:"[^"]*"|'[^']*'|[^\s;&|]+)\s*(?:&&|;)\s*)+(?=\S)/;
const MAX_PATH_LENGTH = 28;

function abbreviatePath(path: string): string {
  const segments = path.split(/[\\/]/);
  if (path.length <= MAX_PATH_LENGTH || segments.length < 3) return path;
  const suffix = segments.slice(-2).join('/');
  return `…/${suffix.length <= MAX_PATH_LENGTH ? suffix : segments.at(-1)}`;
}

/** Returns a copy for the table, without the prefixes that many calls share: a leading `cd`, or parent directories. */
export function abbreviateCall(record: CallRecord): CallRecord {
  const { call } = record;
  const args = { ...call.args };
  if (typeof args.command === 'string') args.command = args.command.replace(LEADING_CD_PATTERN, '… ');
  if (typeof args.path === 'string') args.path = abbreviatePath(args.path);
  return { ...record, call: { ...call, args } };
}
