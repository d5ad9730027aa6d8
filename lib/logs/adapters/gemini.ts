import { isObject } from '../../json.ts';
import {
  asArray,
  asObject,
  createCustomBody,
  createUnrecognizedBody,
  extractText,
  type Json,
} from '../entry.ts';
import { createYieldScheduler } from '../yield.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { EntryList } from './entry-list.ts';
import { addModelMessage, parseContent, type RunningCommands } from './gemini-responses.ts';

/** Matches the user messages that Gemini CLI writes itself. */
const CONTEXT_PATTERN = /^\s*<(session_context|hook_context)>/;
const SUMMARY_ACKNOWLEDGEMENT = 'Got it. Thanks for the additional context!';
/** Gemini CLI writes these as the model's messages, without a model call. */
const SYNTHETIC_RESPONSES = new Set([
  SUMMARY_ACKNOWLEDGEMENT,
  '[The previous response was interrupted before it completed.]',
  'Binary content received. Proceeding with analysis.',
]);
const NOTICE_TYPES = new Set<unknown>(['info', 'warning', 'error']);

interface StoredMessage {
  message: Json;
  line: number;
  /** Set for a compaction's summary: the number of earlier prompts that stayed in the history. */
  keptPromptCount?: number;
  /** Set for the start of a branch: the first message of the history that it replaces. */
  firstReplaced?: StoredMessage;
}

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

/** Later records can replace or remove a message, so messages become entries only at the end. */
class GeminiParser implements LogParser {
  /** The messages of every branch, in file order. `#messagesById` and `#ids` have only the active branch. */
  readonly #messages = new Set<StoredMessage>();
  readonly #messagesById = new Map<string, StoredMessage>();
  readonly #originalIdByCopyId = new Map<unknown, string>();
  /** A log that was appended to itself repeats the messages that a rewind removed. */
  readonly #rewoundIds = new Set<unknown>();
  readonly #ids: string[] = [];

  parseRecord(record: Json, line: number) {
    const { $set: update, $patch: patch } = record;
    if (isObject(patch)) {
      for (const messageUpdate of asArray(patch.updates)) this.#addMissingResults(asObject(messageUpdate));
      this.#removeCopies(
        new Set(asArray(patch.removeIds).map((id) => this.#originalIdByCopyId.get(id) ?? extractText(id))),
      );
      return true;
    }
    const rewindId = this.#originalIdByCopyId.get(record.$rewindTo) ?? record.$rewindTo;
    if (typeof rewindId === 'string') {
      if (this.#messagesById.has(rewindId))
        this.#truncateHistory(this.#ids.lastIndexOf(rewindId), '$rewindTo', line);
      return true;
    }
    if (isObject(update) && Array.isArray(update.messages)) {
      const messages = update.messages.map(asObject);
      const index = this.#ids.findIndex((id, position) => id !== messages[position]?.id);
      if (index >= 0) this.#truncateHistory(index, '$set', line, new Set(messages.map(({ id }) => id)));
      for (const message of messages) this.#setMessage(message, line);
    }
    const operator = Object.keys(record).find((key) => key.startsWith('$') && key !== '$set');
    if (operator) return this.#setMessage({ id: `${operator} ${line}`, type: operator }, line);
    return (
      isObject(update) || 'projectHash' in record || 'messages' in record || this.#setMessage(record, line)
    );
  }

  /** A resumed session answers a call that was interrupted. Any other update changes only later requests. */
  #addMissingResults({ id, toolCalls }: Json) {
    const resultsByCallId = new Map(
      asArray(toolCalls)
        .map(asObject)
        .map((call) => [call.id, call.result]),
    );
    for (const call of asArray(this.#messagesById.get(extractText(id))?.message.toolCalls).map(asObject))
      call.result ??= resultsByCallId.get(call.id);
  }

  /** Removes the messages from `index` on. They remain as a branch if they have a response that is not in `keptIds`. */
  #truncateHistory(index: number, type: string, line: number, keptIds?: Set<unknown>) {
    const removed = this.#ids.splice(index).flatMap((id) => this.#messagesById.get(id) ?? []);
    for (const { message } of removed) {
      this.#messagesById.delete(String(message.id));
      if (!keptIds) this.#rewoundIds.add(message.id);
    }
    if (removed.some((stored) => isOriginalResponse(stored) && !keptIds?.has(stored.message.id)))
      this.#messages.add({ message: { type }, line, firstReplaced: removed[0] });
    else for (const stored of removed) this.#messages.delete(stored);
  }

  /**
   * A rewritten history is recorded again under new ids, and then a `$patch` removes the old ids. The originals have
   * the usage and the calls, so they stay and the copies are removed.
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
    const isShorter = copies.length < removedIds.size;
    const retainedIds: string[] = [];
    let [keptPromptCount, nextText] = [0, ''];
    for (const [id, stored] of copies) {
      const text = getText(stored);
      // A copy of a summary comes with a copy of every later message, and a repeated summary replaces some of them.
      const isSummary = nextText === SUMMARY_ACKNOWLEDGEMENT && (!originalIdByText.has(text) || isShorter);
      const originalId =
        stored.message.type === 'user' && !isSummary ? originalIdByText.get(text) : undefined;
      nextText = text;
      if (isSummary) stored.keptPromptCount = keptPromptCount;
      if (originalId) this.#originalIdByCopyId.set(id, originalId);
      if (originalId && isPrompt(stored)) keptPromptCount++;
      if (originalId || stored.message.type === 'gemini') {
        this.#messagesById.delete(id);
        this.#messages.delete(stored);
      } else retainedIds.push(id);
    }
    for (const id of retainedIds.reverse()) this.#ids.push(id);
  }

  #setMessage(message: Json, line: number) {
    if (typeof message.id !== 'string' || typeof message.type !== 'string') return false;
    const stored = this.#messagesById.get(message.id);
    if (stored) Object.assign(stored, { message, line });
    else if (!this.#rewoundIds.has(message.id)) {
      const added = { message, line };
      this.#ids.push(message.id);
      this.#messagesById.set(message.id, added);
      this.#messages.add(added);
    }
    return true;
  }

  async finish() {
    const [list, yieldIfDue] = [new EntryList(), createYieldScheduler()];
    const promptIds: (string | undefined)[] = [];
    const runningCommands: RunningCommands = new Map();
    const positions = new Map<StoredMessage, { parentId: string | null; promptCount: number }>();
    for (const stored of this.#messages) {
      await yieldIfDue();
      const { message, line, keptPromptCount, firstReplaced } = stored;
      list.setPosition(line, message.timestamp);
      positions.set(stored, { parentId: list.entries.at(-1)?.id ?? null, promptCount: promptIds.length });
      const branchPosition = firstReplaced && positions.get(firstReplaced);
      if (branchPosition) {
        list.addEntry(createCustomBody(extractText(message.type), '')).parentId = branchPosition.parentId;
        promptIds.length = branchPosition.promptCount;
      } else if (
        message.type === 'gemini' &&
        !isOriginalResponse(stored) &&
        SYNTHETIC_RESPONSES.has(getText(stored))
      )
        list.addEntry(createCustomBody('context', getText(stored), true));
      else if (message.type === 'gemini') addModelMessage(list, message, line, runningCommands);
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
