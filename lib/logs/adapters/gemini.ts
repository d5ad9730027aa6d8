import type { Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import {
  asArray,
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  extractText,
  type Json,
} from '../entry.ts';
import { createYieldScheduler } from '../yield.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { appendCall, asCount, createImagePart, EntryList, joinParts } from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

/** A command that fails still has the status `success`. */
const FAILED_COMMAND_PATTERN = /^Exit Code: [1-9]\d*$/m;

function parsePart(part: unknown) {
  if (!isObject(part)) return extractText(part);
  if (isObject(part.inlineData)) return createImagePart(part.inlineData.mimeType, part.inlineData.data);
  const { output, error } = asObject(asObject(part.functionResponse).response);
  return extractText(part.text ?? error ?? output);
}

const parseContent = (content: unknown) => joinParts([content].flat().map(parsePart));

function parseUsage(tokens: unknown): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  return {
    inputTokens: asCount(tokens.input),
    cacheReadTokens: asNonNegativeNumber(tokens.cached),
    outputTokens: asCount(tokens.output) + asCount(tokens.thoughts),
    reasoningTokens: asNonNegativeNumber(tokens.thoughts),
  };
}

function addModelMessage(list: EntryList, message: Json, line: number) {
  const thoughts = asArray(message.thoughts).map(asObject);
  const { response } = list.addResponse({
    text: parseContent(message.content).text,
    thinking: thoughts
      .map(({ subject, description }) => `${extractText(subject)}\n${extractText(description)}`)
      .join('\n'),
    model: extractText(message.model) || undefined,
    usage: parseUsage(message.tokens),
  });
  for (const { id, name, args, status, result, timestamp } of asArray(message.toolCalls).map(asObject)) {
    const call = convertToolCall(extractText(id), extractText(name), asObject(args));
    appendCall(response, call);
    if (result === undefined || result === null) continue;
    const content = parseContent(result);
    const hasFailedCommand = call.tool === 'bash' && FAILED_COMMAND_PATTERN.test(content.text.slice(-300));
    list.setPosition(line, timestamp);
    list.addEntry({
      kind: 'result',
      callId: call.id,
      isError: status !== 'success' || hasFailedCommand,
      ...content,
    });
  }
}

/** Later records can replace or remove a message, so messages become entries only at the end. */
class GeminiParser implements LogParser {
  readonly #messagesById = new Map<string, { message: Json; line: number }>();
  #ids: string[] = [];

  parseRecord(record: Json, line: number) {
    const { $set: update, $rewindTo: rewindId } = record;
    if (typeof rewindId === 'string') {
      if (this.#messagesById.has(rewindId))
        for (const id of this.#ids.splice(this.#ids.lastIndexOf(rewindId))) this.#messagesById.delete(id);
      return true;
    }
    if (isObject(update) && Array.isArray(update.messages)) {
      this.#messagesById.clear();
      this.#ids = [];
      for (const message of update.messages) this.#setMessage(asObject(message), line);
    }
    return isObject(update) || 'projectHash' in record || this.#setMessage(record, line);
  }

  #setMessage(message: Json, line: number) {
    if (typeof message.id !== 'string' || typeof message.type !== 'string') return false;
    if (!this.#messagesById.has(message.id)) this.#ids.push(message.id);
    this.#messagesById.set(message.id, { message, line });
    return true;
  }

  async finish() {
    const [list, yieldIfDue] = [new EntryList(), createYieldScheduler()];
    for (const { message, line } of this.#messagesById.values()) {
      await yieldIfDue();
      list.setPosition(line, message.timestamp);
      // A user message of function responses repeats the results that the model's message holds.
      const isResultMessage = asArray(message.content).some((part) => 'functionResponse' in asObject(part));
      if (message.type === 'gemini') addModelMessage(list, message, line);
      else if (message.type !== 'user')
        list.addEntry(createCustomBody(extractText(message.type), parseContent(message.content).text));
      else if (!isResultMessage)
        list.addEntry({ kind: 'user', queue: 'prompt', ...parseContent(message.content) });
    }
    return { entries: list.entries };
  }
}

export const geminiAdapter: LogAdapter = {
  agentName: 'Gemini CLI',
  location: '~/.gemini/tmp/<project>/chats/',
  recognizesRecord: (record) =>
    ('sessionId' in record && 'projectHash' in record) || record.type === 'gemini',
  createParser: () => new GeminiParser(),
};
