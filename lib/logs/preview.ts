import type { SessionLinks } from './adapters/adapter.ts';
import { decompressLog, type Decompressor } from './decompress.ts';
import { extractText, type Json } from './entry.ts';
import { readLog } from './read.ts';
import { getBranchEntries, LogError } from './tree.ts';

/** Prefixes of these sizes are read in order, until one contains a prompt. */
const PREFIX_BYTE_COUNTS = [32_000, 256_000, 4_000_000];
const MAX_PROMPT_LENGTH = 200;

/** Matches the name of the file that Claude Code writes beside each subagent's log. */
export const SUBAGENT_METADATA_PATTERN = /^agent-.+\.meta\.json$/;

/** Returns the task in the `args` of a call that starts a subagent, truncated to `MAX_PROMPT_LENGTH`. */
export const extractTask = (args: Json) =>
  extractText(args.prompt ?? args.message ?? args.description)
    .trim()
    .slice(0, MAX_PROMPT_LENGTH);

export interface LogPreview {
  file: File;
  /** `agentName` and `prompt` are absent if the longest prefix does not contain them. */
  agentName?: string;
  prompt?: string;
  /** `subagentIdByCallId` has only the calls in the prefix. */
  links?: SessionLinks;
  taskBySubagentId?: Map<string, string>;
  /** The first timestamp in the log, or else the file's modification time. */
  timeMs: number;
}

async function readPrefix(file: File, prefix: Blob): Promise<LogPreview> {
  const log = await readLog(prefix);
  const entries = log.branches.slice(-1).flatMap((branch) => getBranchEntries(log, branch));
  const [prompt] = entries.flatMap((entry) => (entry.kind === 'user' && entry.text.trim()) || []);
  const timeMs = entries.find(({ writtenAtMs }) => writtenAtMs)?.writtenAtMs ?? NaN;
  const taskBySubagentId = new Map<string, string>();
  for (const { id, args } of entries.flatMap((entry) =>
    entry.kind === 'assistant' ? entry.response.calls : [],
  )) {
    const subagentId = log.links.subagentIdByCallId.get(id);
    if (subagentId && !taskBySubagentId.has(subagentId)) taskBySubagentId.set(subagentId, extractTask(args));
  }
  return {
    file,
    taskBySubagentId,
    agentName: log.agentName,
    links: log.links,
    prompt: prompt?.slice(0, MAX_PROMPT_LENGTH),
    timeMs: new Date(timeMs).getTime() || file.lastModified,
  };
}

/** Describes a log from a prefix of `file`. Returns `undefined` if it is unreadable, not a log, or has no messages. */
export async function previewLog(file: File, decompress?: Decompressor): Promise<LogPreview | undefined> {
  let preview: LogPreview | undefined;
  for (const byteCount of PREFIX_BYTE_COUNTS) {
    let isWholeFile = true;
    try {
      const content = await decompressLog(file, byteCount, decompress);
      isWholeFile = byteCount >= content.size;
      preview = await readPrefix(file, content.slice(0, byteCount));
      if (preview.prompt) break;
    } catch (error) {
      const reason = error instanceof LogError ? error.reason : undefined;
      // The file is listed, so that opening it gives the remedy.
      if (reason === 'notUtf8' || reason === 'compressed') return { file, timeMs: file.lastModified };
      // A prefix can end before the first message, or before the first record that identifies the format.
      const mayBeTruncated =
        reason === 'empty' || reason === 'damaged' || (reason === 'notALog' && file.name.endsWith('.jsonl'));
      if (isWholeFile || !mayBeTruncated) return undefined;
      preview = reason === 'empty' ? { file, timeMs: file.lastModified } : undefined;
    }
    if (isWholeFile) break;
  }
  return preview;
}
