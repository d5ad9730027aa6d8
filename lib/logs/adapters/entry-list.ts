import type { ImageContent, ModelResponse, ToolCall } from '#machines/types/events.ts';
import {
  asNonNegativeNumber,
  extractText,
  IMAGE_TYPE_PATTERN,
  parseTimestamp,
  type EntryBody,
  type LogEntry,
} from '../entry.ts';

export type AssistantEntry = Extract<LogEntry, { kind: 'assistant' }>;

/** Text, and the images that can be shown. */
export interface Content {
  text: string;
  images?: ImageContent[];
}

/** Collects the entries of a format that has no entry ids of Pi's kind. */
export class EntryList {
  readonly entries: LogEntry[] = [];
  #line = 0;
  #writtenAtMs?: number;

  /** Sets the line and the time of the entries that are added next. */
  setPosition(line: number, timestamp: unknown) {
    this.#line = line;
    this.#writtenAtMs = parseTimestamp(timestamp);
  }

  addEntry(body: EntryBody): LogEntry {
    const entry = {
      id: `#${this.entries.length}`,
      line: this.#line,
      writtenAtMs: this.#writtenAtMs,
      ...body,
    };
    this.entries.push(entry);
    return entry;
  }

  addResponse(fields: Partial<ModelResponse> = {}): AssistantEntry {
    const response: ModelResponse = { text: '', calls: [], stopReason: 'stop', ...fields };
    const body = { kind: 'assistant' as const, response };
    return Object.assign(this.addEntry(body), body, { usage: response.usage });
  }
}

export function appendCall(response: ModelResponse, call: ToolCall) {
  response.calls.push(call);
  if (response.stopReason === 'stop') response.stopReason = 'toolUse';
}

export const appendText = (text: string | undefined, addition: string) =>
  text && addition ? `${text}\n${addition}` : text || addition;

export const asCount = (value: unknown) => asNonNegativeNumber(value) ?? 0;

/** Returns an image, or a placeholder text if its type cannot be shown. */
export const createImagePart = (mimeType: unknown, data: unknown): ImageContent | string =>
  IMAGE_TYPE_PATTERN.test(extractText(mimeType)) && typeof data === 'string'
    ? { mimeType: extractText(mimeType), data }
    : `[${extractText(mimeType) || 'image'}]`;

export function parseDataUrl(url: unknown): ImageContent | string {
  const [prefix, mimeType] = /^data:([\w/+.-]+);base64,/.exec(extractText(url)) ?? [];
  return createImagePart(mimeType, extractText(url).slice(prefix?.length));
}

export function joinParts(parts: (ImageContent | string)[]): Content {
  const images = parts.filter((part) => typeof part !== 'string');
  return {
    text: parts.filter((part) => typeof part === 'string' && part).join('\n'),
    images: images.length > 0 ? images : undefined,
  };
}
