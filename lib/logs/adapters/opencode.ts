import type { ModelResponse, Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import {
  asArray,
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  extractText,
  parseTimestamp,
  type Json,
} from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { appendCall, asCount, EntryList, joinParts, parseDataUrl } from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

const filterParts = (parts: Json[], type: string) => parts.filter((part) => part.type === type);
const joinTexts = (parts: Json[]) => joinParts(parts.map(({ text }) => extractText(text))).text;
const parseFilePart = ({ url, filename }: Json) =>
  extractText(url).startsWith('data:') ? parseDataUrl(url) : `[${extractText(filename) || 'file'}]`;

/** Older versions include reasoning in `output`. Newer ones do not, which shows in `total`. */
function parseUsage({ tokens, cost }: Json): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  const { read, write } = asObject(tokens.cache);
  const inputTokens = asCount(tokens.input) + asCount(read) + asCount(write);
  const [output, reasoningTokens] = [asCount(tokens.output), asCount(tokens.reasoning)];
  if (inputTokens + output === 0) return undefined;
  const isReasoningSeparate =
    reasoningTokens > output || tokens.total === inputTokens + output + reasoningTokens;
  return {
    inputTokens,
    cacheReadTokens: asNonNegativeNumber(read),
    cacheWriteTokens: asNonNegativeNumber(write),
    outputTokens: output + (isReasoningSeparate ? reasoningTokens : 0),
    reasoningTokens,
    // OpenCode writes 0 when it has no price, as under a subscription.
    cost: asNonNegativeNumber(cost) || undefined,
  };
}

function parseEnding({ error, finish }: Json): Pick<ModelResponse, 'stopReason' | 'error'> {
  if (!isObject(error)) return { stopReason: finish === 'length' ? 'length' : 'stop' };
  if (error.name === 'MessageAbortedError') return { stopReason: 'aborted' };
  return { stopReason: 'error', error: extractText(asObject(error.data).message ?? error.name) };
}

class OpenCodeParser implements LogParser {
  readonly #list = new EntryList();

  parseRecord(record: Json, line: number) {
    if ('messages' in record) return true;
    const [info, parts] = [asObject(record.info), asArray(record.parts).map(asObject)];
    const { created, completed } = asObject(info.time);
    this.#list.setPosition(line, completed ?? created);
    if (info.role === 'user') this.#addUserMessage(parts);
    else if (info.role !== 'assistant') return false;
    else if (info.summary === true && !info.error)
      this.#list.addEntry({ kind: 'compaction', summary: joinTexts(filterParts(parts, 'text')) }).usage =
        parseUsage(info);
    else this.#addResponse(info, parts, line);
    return true;
  }

  #addUserMessage(parts: Json[]) {
    const texts = filterParts(parts, 'text');
    const content = joinParts([
      joinTexts(texts.filter(({ synthetic }) => !synthetic)),
      ...filterParts(parts, 'subtask').map(({ prompt }) => extractText(prompt)),
      ...filterParts(parts, 'file').map(parseFilePart),
    ]);
    if (content.text || content.images) this.#list.addEntry({ kind: 'user', queue: 'prompt', ...content });
    const addedText = joinTexts(texts.filter(({ synthetic }) => synthetic));
    if (addedText) this.#list.addEntry(createCustomBody('context', addedText, true));
  }

  #addResponse(info: Json, parts: Json[], line: number) {
    for (const { error } of filterParts(parts, 'retry'))
      this.#list.addEntry(createCustomBody('retry', parseEnding({ error }).error ?? '')).writtenAtMs =
        undefined;
    const entry = this.#list.addResponse({
      text: joinTexts(filterParts(parts, 'text')),
      thinking: joinTexts(filterParts(parts, 'reasoning')),
      model: extractText(info.modelID) || undefined,
      usage: parseUsage(info),
      ...parseEnding(info),
    });
    entry.createdAtMs = parseTimestamp(asObject(info.time).created);
    for (const [index, part] of filterParts(parts, 'tool').entries()) {
      const { input, status, output, error, metadata, time, attachments } = asObject(part.state);
      const call = convertToolCall(extractText(part.callID), extractText(part.tool), asObject(input));
      appendCall(entry.response, call);
      // A message's completion time includes its tool calls.
      if (index === 0) entry.writtenAtMs = parseTimestamp(asObject(time).start) ?? entry.writtenAtMs;
      if (status !== 'completed' && status !== 'error') continue;
      this.#list.setPosition(line, asObject(time).end);
      this.#list.addEntry({
        kind: 'result',
        callId: call.id,
        isError: status === 'error' || asCount(asObject(metadata).exit) > 0,
        ...joinParts([
          extractText(error ?? output),
          ...asArray(attachments).map(asObject).map(parseFilePart),
        ]),
      });
    }
  }

  finish() {
    return { entries: this.#list.entries };
  }
}

export const openCodeAdapter: LogAdapter = {
  agentName: 'OpenCode',
  location: 'opencode export > session.json',
  recognizesRecord: ({ info, messages }) => typeof asObject(info).id === 'string' && Array.isArray(messages),
  createParser: () => new OpenCodeParser(),
};
