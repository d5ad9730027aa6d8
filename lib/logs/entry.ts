import stripAnsi from 'strip-ansi';
import type { ImageContent, ModelResponse, Usage } from '#machines/types/events.ts';
import { isObject } from '../json.ts';

/** One line of a log, reduced to the fields that are used, with their types validated. */
export type LogEntry = {
  line: number;
  id?: string;
  /** `null` for a root. If it is `undefined`, the parent is the previous entry. */
  parentId?: string | null;
  /** `writtenAtMs` is when the line was written, and `createdAtMs` when its message was typed or started. */
  writtenAtMs?: number;
  createdAtMs?: number;
  usage?: Usage;
  /** The recorded usage of subagents, which `usage` excludes. */
  subagentUsage?: Usage;
  /** The usage in the history that was copied from a parent session. No total includes it. */
  inheritedUsage?: Pick<Usage, 'inputTokens' | 'outputTokens'>;
  /** The type of a record that the adapter does not know, and that may therefore hide a call or a message. */
  unrecognizedType?: string;
} & EntryBody;

export type EntryBody =
  | { kind: 'user'; text: string; images?: ImageContent[]; queue?: 'steer' | 'followUp' | 'prompt' }
  | { kind: 'assistant'; response: ModelResponse }
  | {
      kind: 'result';
      callId: string;
      text: string;
      isError: boolean;
      images?: ImageContent[];
      durationMs?: number;
    }
  | { kind: 'system'; parts: [name: string, text: string | null][] }
  /** `isUsageElsewhere`: another entry has the usage of the model call that wrote `summary`. */
  | { kind: 'compaction'; summary: string; firstKeptId?: string; isUsageElsewhere?: boolean }
  | {
      kind: 'aside';
      label: string;
      text: string;
      isSent: boolean;
      edit?: { targetId: string; text: string | null };
    }
  /** `notice` is shown with the diagnosis of each branch that contains the entry. `threadId` is the thread that it names. */
  | { kind: 'silent'; notice?: LogNotice; threadId?: string };

/**
 * An interface string key. `historyElsewhere`: the requests contained earlier messages that are in another file.
 * `inheritedHistory`: the turns that the log copied from its parent session are omitted.
 */
export type LogNotice = 'historyElsewhere' | 'inheritedHistory';

export type Json = Record<string, unknown>;

const MAX_NESTING = 100;

export function isTooDeep(value: unknown, remainingDepth = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  // `for...in` on an array would convert each index to a string.
  if (Array.isArray(value))
    return value.some((item) => remainingDepth === 0 || isTooDeep(item, remainingDepth - 1));
  for (const key in value)
    if (remainingDepth === 0 || isTooDeep((value as Json)[key], remainingDepth - 1)) return true;
  return false;
}

export const asObject = (value: unknown): Json => (isObject(value) ? value : {});
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
/** Returns a string value without its terminal escape sequences, or '' for any other value. */
export const extractText = (value: unknown) => (typeof value === 'string' ? stripAnsi(value) : '');
export const asNonNegativeNumber = (value: unknown) =>
  typeof value === 'number' && value >= 0 && value < 1e16 ? value : undefined;
export const parseTimestamp = (value: unknown) =>
  asNonNegativeNumber(typeof value === 'string' ? Date.parse(value) : value);

/** SVG is excluded, because it can contain scripts. */
export const IMAGE_TYPE_PATTERN = /^image\/(png|jpeg|gif|webp)$/;

/** Returns the body for a record or item whose `type` the adapter does not know. The diagnosis counts these. */
export const createUnrecognizedBody = (type: unknown): EntryBody & Pick<LogEntry, 'unrecognizedType'> => ({
  kind: 'silent',
  unrecognizedType: extractText(type) || '?',
});

/** `isSent` is whether the model's later requests contain `text`. */
export const createCustomBody = (label: string, text: string, isSent = false): EntryBody => ({
  kind: 'aside',
  label,
  text,
  isSent,
});
