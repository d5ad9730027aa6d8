import { isObject, tryParseJson } from '../json.ts';
import type { LogAdapter, LogParser, SessionLinks, SubagentFormat } from './adapters/adapter.ts';
import { LOG_ADAPTERS } from './adapters/registry.ts';
import { decompressLog } from './decompress.ts';
import { isTooDeep } from './entry.ts';
import { forEachRecord } from './records.ts';
import { LogError, buildEntryTree, type EntryTree } from './tree.ts';

export const MAX_LOG_BYTES = 250_000_000;
const HEAD_BYTES = 500_000;
/** A format must be recognised within this many records. */
const MAX_UNRECOGNIZED_COUNT = 20;

const UNSUPPORTED_ENCODINGS = [
  ['notUtf8', /^\uFFFD*\0*[\s[{]\0/],
  ['archive', /^(PK\p{Cc}{2}|BZh\d|\uFFFD7zXZ|7z\uFFFD|[^]{1,257}\0ustar)/u],
  ['database', /^SQLite format 3/],
] as const;

export interface Log extends EntryTree {
  agentName: string;
  /** The numbers of the lines that could not be parsed. */
  skippedLines: number[];
  /** The header declares a version that the adapter does not know. */
  isNewer: boolean;
  links: SessionLinks;
  subagentFormat?: SubagentFormat;
}

/** Reads the log of any agent in `LOG_ADAPTERS`, in a browser or in Node. */
export async function readLog(source: Blob, onProgress: (fraction: number) => void = () => {}): Promise<Log> {
  if (source.size > MAX_LOG_BYTES) throw new LogError('tooLarge');
  const file = await decompressLog(source, MAX_LOG_BYTES);
  if (file.size > MAX_LOG_BYTES) throw new LogError('tooLarge');
  const head = await file.slice(0, HEAD_BYTES).text();
  for (const [reason, pattern] of UNSUPPORTED_ENCODINGS) if (pattern.test(head)) throw new LogError(reason);
  if (file.size <= HEAD_BYTES && head.trim() === '') throw new LogError('blank');
  if (!head.includes('{')) throw new LogError('notALog');

  const skippedLines: number[] = [];
  const links: SessionLinks = { subagentIdByCallId: new Map() };
  const unrecognizedRecords: [json: unknown, line: number][] = [];
  let format: { adapter: LogAdapter; parser: LogParser } | undefined;

  function parseRecord(json: unknown, line: number) {
    if (!isObject(json) || isTooDeep(json) || !format?.parser.parseRecord(json, line))
      skippedLines.push(line);
    else format.adapter.subagentFormat?.collectLinks(json, links);
  }

  function handleRecord(text: string, line: number) {
    if (text.trim() === '') return;
    const json = tryParseJson(text);
    if (format) return parseRecord(json, line);
    if (unrecognizedRecords.push([json, line]) > MAX_UNRECOGNIZED_COUNT) throw new LogError('notALog');
    const adapter = isObject(json) && LOG_ADAPTERS.find((candidate) => candidate.recognizesRecord(json));
    if (!adapter) return;
    format = { adapter, parser: adapter.createParser() };
    for (const record of unrecognizedRecords) parseRecord(...record);
  }

  await forEachRecord(file, head, handleRecord, onProgress);
  if (!format) {
    const isDamagedJson =
      /^\s*\{\s*"/.test(head) && unrecognizedRecords.every(([json]) => json === undefined);
    const isCut = isDamagedJson && (file.size > HEAD_BYTES || tryParseJson(head) === undefined);
    throw isCut ? new LogError('damaged', unrecognizedRecords[0]?.[1]) : new LogError('notALog');
  }
  const { entries, isNewer = false, agentName = format.adapter.agentName } = await format.parser.finish();
  if (!entries.some(({ kind }) => kind === 'user' || kind === 'assistant'))
    throw skippedLines.length > 0 ? new LogError('damaged', skippedLines[0]) : new LogError('empty');
  return {
    ...buildEntryTree(entries),
    agentName,
    skippedLines,
    isNewer,
    links,
    subagentFormat: format.adapter.subagentFormat,
  };
}
