import type { Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import {
  asArray,
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  createUnrecognizedBody,
  extractText,
  type Json,
} from '../entry.ts';
import { createYieldScheduler } from '../yield.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { appendCall, asCount, createImagePart, EntryList, joinParts } from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

/** A command that fails still has the status `success`. */
const FAILED_COMMAND_PATTERN = /^Exit Code: [1-9]\d*$/m;
const BACKGROUND_COMMAND_PATTERN = /^Command (is running in|moved to) background/m;
/** Matches the user messages that Gemini CLI writes itself. */
const CONTEXT_PATTERN = /^\s*<(session_context|hook_context)>/;
const SUMMARY_ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';
const NOTICE_TYPES = new Set<unknown>(['info', 'warning', 'error']);

interface StoredMessage {
  message: Json;
  line: number;
  /** Set for a compaction's summary: the number of earlier prompts that stayed in the history. */
  keptPromptCount?: number;
}

function parsePart(part: unknown) {
  if (!isObject(part)) return extractText(part);
  if (isObject(part.inlineData)) return createImagePart(part.inlineData.mimeType, part.inlineData.data);
  const { output, error } = asObject(asObject(part.functionResponse).response);
  return extractText(part.text ?? error ?? output);
}

const parseContent = (content: unknown) => joinParts([content].flat().map(parsePart));

const getText = ({ message }: StoredMessage) => parseContent(message.content).text;

/** A user message of function responses repeats the results that the model's message holds. */
const isResultMessage = ({ content }: Json) =>
  asArray(content).some((part) => 'functionResponse' in asObject(part));

const isPrompt = (stored: StoredMessage) =>
  stored.message.type === 'user' &&
  !isResultMessage(stored.message) &&
  !CONTEXT_PATTERN.test(getText(stored));

/** A copy of a response has only `content`. */
const isOriginalResponse = ({ message }: StoredMessage) =>
  Boolean(message.tokens ?? message.model ?? message.toolCalls);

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
    // The log lacks a background command's outcome. As `bash`, the call would count as a passing check.
    if (call.tool === 'bash' && BACKGROUND_COMMAND_PATTERN.test(content.text.slice(0, 100)))
      call.tool = extractText(name);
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
  readonly #messagesById = new Map<string, StoredMessage>();
  readonly #originalIdByCopyId = new Map<unknown, string>();
  #ids: string[] = [];

  parseRecord(record: Json, line: number) {
    const { $set: update, $patch: patch } = record;
    if (isObject(patch)) {
      this.#removeCopies(
        new Set(asArray(patch.removeIds).map((id) => this.#originalIdByCopyId.get(id) ?? extractText(id))),
      );
      return true;
    }
    const rewindId = this.#originalIdByCopyId.get(record.$rewindTo) ?? record.$rewindTo;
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
    const operator = Object.keys(record).find((key) => key.startsWith('$') && key !== '$set');
    if (operator) return this.#setMessage({ id: `${operator} ${line}`, type: operator }, line);
    return (
      isObject(update) || 'projectHash' in record || 'messages' in record || this.#setMessage(record, line)
    );
  }

  /**
   * A rewritten history is recorded again under new ids, and then a `$patch` removes the old ids. The originals have
   * the usage and the calls, so they stay and the copies are removed. A patch's other fields change only later requests.
   */
  #removeCopies(removedIds: Set<string>) {
    const copies: [id: string, stored: StoredMessage][] = [];
    const originalIdByText = new Map<string, string>();
    for (const id of removedIds) {
      const stored = this.#messagesById.get(id);
      if (stored?.message.type === 'user') originalIdByText.set(getText(stored), id);
    }
    if (originalIdByText.size === 0) return;
    for (let id = this.#ids.at(-1); id !== undefined && !removedIds.has(id); id = this.#ids.at(-1)) {
      const stored = this.#messagesById.get(id);
      if (!stored || isOriginalResponse(stored)) break;
      copies.push([id, stored]);
      this.#ids.pop();
    }
    const retainedIds: string[] = [];
    let [keptPromptCount, nextText] = [0, ''];
    for (const [id, stored] of copies) {
      const text = getText(stored);
      const isSummary = nextText === SUMMARY_ACKNOWLEDGEMENT && !originalIdByText.has(text);
      const originalId = stored.message.type === 'user' ? originalIdByText.get(text) : undefined;
      nextText = text;
      if (isSummary) stored.keptPromptCount = keptPromptCount;
      if (originalId) this.#originalIdByCopyId.set(id, originalId);
      if (originalId && isPrompt(stored)) keptPromptCount++;
      if (originalId || stored.message.type === 'gemini') this.#messagesById.delete(id);
      else retainedIds.push(id);
    }
    for (const id of retainedIds.reverse()) this.#ids.push(id);
  }

  #setMessage(message: Json, line: number) {
    if (typeof message.id !== 'string' || typeof message.type !== 'string') return false;
    if (!this.#messagesById.has(message.id)) this.#ids.push(message.id);
    this.#messagesById.set(message.id, { message, line });
    return true;
  }

  async finish() {
    const [list, yieldIfDue] = [new EntryList(), createYieldScheduler()];
    const promptIds: (string | undefined)[] = [];
    for (const stored of this.#messagesById.values()) {
      await yieldIfDue();
      const { message, line, keptPromptCount } = stored;
      list.setPosition(line, message.timestamp);
      if (message.type === 'gemini') addModelMessage(list, message, line);
      else if (NOTICE_TYPES.has(message.type))
        list.addEntry(createCustomBody(extractText(message.type), getText(stored)));
      else if (message.type !== 'user') list.addEntry(createUnrecognizedBody(message.type));
      else if (keptPromptCount !== undefined) {
        const firstKeptId = promptIds[promptIds.length - keptPromptCount];
        list.addEntry({ kind: 'compaction', summary: getText(stored), firstKeptId });
      } else if (isPrompt(stored))
        promptIds.push(list.addEntry({ kind: 'user', queue: 'prompt', ...parseContent(message.content) }).id);
      else if (!isResultMessage(message)) list.addEntry(createCustomBody('context', getText(stored), true));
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
