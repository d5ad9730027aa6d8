import type { Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import {
  asArray,
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  extractText,
  parseTimestamp,
  type Json,
  type LogEntry,
} from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import {
  appendCall,
  appendText,
  asCount,
  createImagePart,
  EntryList,
  joinParts,
  type AssistantEntry,
  type Content,
} from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

/** Claude Code writes these in the user's role, but the user did not send them to the model as a prompt. */
const INJECTED_TEXT_PATTERN =
  /^(?:<(command-\w+|local-command-\w+|bash-\w+|task-notification|system-reminder)>|\[(Request interrupted) by user)/;

const toBlocks = (content: unknown): Json[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).map(asObject);

const parseBlocks = (blocks: Json[]) =>
  joinParts(
    blocks.map(({ type, text, source }) => {
      if (type === 'image') return createImagePart(asObject(source).media_type, asObject(source).data);
      return type === 'text' ? extractText(text) : `[${extractText(type)}]`;
    }),
  );

function parseUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const cacheReadTokens = asNonNegativeNumber(usage.cache_read_input_tokens);
  const cacheWriteTokens = asNonNegativeNumber(usage.cache_creation_input_tokens);
  const inputTokens = asCount(usage.input_tokens) + asCount(cacheReadTokens) + asCount(cacheWriteTokens);
  return { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens: asCount(usage.output_tokens) };
}

/**
 * Entries follow in file order, because the lines of one response and its results fork the tree of `parentUuid` without
 * being branches. Only a user's line that goes back before the latest message starts a branch.
 */
class ClaudeCodeParser implements LogParser {
  readonly #list = new EntryList();
  /** For each line's uuid, the index of the last entry up to that line. */
  readonly #entryIndexByUuid = new Map<unknown, number>();
  readonly #responsesById = new Map<unknown, AssistantEntry>();
  #latestMessageIndex = -1;
  /** Whether the file is a subagent's own. Otherwise, its subagents' lines are omitted. */
  #isSidechain?: boolean;
  readonly #queuedTexts: string[] = [];
  /** A message delivered inside a run may be logged as a queue operation, as an attachment, or as both. */
  readonly #deliverySourceByText = new Map<string, unknown>();

  parseRecord(record: Json, line: number) {
    const { type, uuid, message } = record;
    const isMessage = type === 'user' || type === 'assistant';
    if (typeof type !== 'string' || (isMessage && !isObject(message))) return false;
    if (isMessage) this.#isSidechain ??= record.isSidechain === true;
    // A compaction can append earlier lines again.
    if (this.#entryIndexByUuid.has(uuid) || (record.isSidechain === true && !this.#isSidechain)) return true;
    this.#list.setPosition(line, record.timestamp);
    if (type === 'assistant') this.#parseAssistantLine(record, asObject(message));
    else if (type === 'user') this.#parseUserLine(record, toBlocks(asObject(message).content));
    else if (type === 'queue-operation') this.#parseQueueOperation(record);
    else if (type === 'attachment' && asObject(record.attachment).type === 'queued_command')
      this.#deliverQueuedMessage(parseBlocks(toBlocks(asObject(record.attachment).prompt)), type);
    if (typeof uuid === 'string') this.#entryIndexByUuid.set(uuid, this.#list.entries.length - 1);
    return true;
  }

  #parseAssistantLine({ isApiErrorMessage, timestamp }: Json, message: Json) {
    const blocks = toBlocks(message.content);
    if (isApiErrorMessage)
      return this.#list.addResponse({ stopReason: 'error', error: parseBlocks(blocks).text });
    if (message.model === '<synthetic>')
      return this.#list.addEntry(createCustomBody('notice', parseBlocks(blocks).text));
    let entry = this.#responsesById.get(message.id);
    if (!entry) {
      entry = this.#list.addResponse({ model: extractText(message.model) || undefined });
      this.#latestMessageIndex = this.#list.entries.length - 1;
      if (typeof message.id === 'string') this.#responsesById.set(message.id, entry);
    }
    const { response } = entry;
    entry.writtenAtMs = parseTimestamp(timestamp);
    // Each line repeats the usage, and only the last has all the output tokens.
    entry.usage = response.usage = parseUsage(message.usage) ?? response.usage;
    for (const block of blocks) {
      if (block.type === 'tool_use')
        appendCall(
          response,
          convertToolCall(extractText(block.id), extractText(block.name), asObject(block.input)),
        );
      else if (block.type === 'thinking')
        response.thinking = appendText(response.thinking, extractText(block.thinking));
      else response.text = appendText(response.text, parseBlocks([block]).text);
    }
    if (message.stop_reason === 'max_tokens') response.stopReason = 'length';
  }

  #parseUserLine({ parentUuid, isMeta, isCompactSummary }: Json, blocks: Json[]) {
    const results = blocks.filter(({ type }) => type === 'tool_result');
    for (const { tool_use_id: id, is_error: isError, content } of results)
      this.#list.addEntry({
        kind: 'result',
        callId: extractText(id),
        isError: isError === true,
        ...parseBlocks(toBlocks(content)),
      });
    const content = parseBlocks(blocks.filter(({ type }) => type !== 'tool_result'));
    if (!content.text && !content.images) return;
    if (isCompactSummary) return this.#list.addEntry({ kind: 'compaction', summary: content.text });
    const entry = this.#addUserText(content, 'prompt', isMeta === true || results.length > 0);
    const parentIndex = parentUuid === null ? -1 : this.#entryIndexByUuid.get(parentUuid);
    if (results.length === 0 && parentIndex !== undefined && parentIndex < this.#latestMessageIndex)
      entry.parentId = this.#list.entries[parentIndex]?.id ?? null;
    if (entry.kind === 'user') this.#latestMessageIndex = this.#list.entries.length - 1;
  }

  #addUserText(content: Content, queue: 'prompt' | 'steer', isInjected = false): LogEntry {
    const [, tag, interruption] = INJECTED_TEXT_PATTERN.exec(content.text) ?? [];
    const label = tag ?? interruption ?? (isInjected ? 'context' : undefined);
    return this.#list.addEntry(
      label ? createCustomBody(label, content.text, true) : { kind: 'user', queue, ...content },
    );
  }

  /** After `dequeue`, the message has a line of its own. After `remove`, it was delivered inside the run. */
  #parseQueueOperation({ operation, content, type }: Json) {
    const { text } = parseBlocks(toBlocks(content));
    if (operation === 'enqueue') return this.#queuedTexts.push(text);
    if (operation === 'popAll') return this.#queuedTexts.splice(0);
    const [queuedText = ''] = this.#queuedTexts.splice(
      text ? Math.max(0, this.#queuedTexts.indexOf(text)) : 0,
      1,
    );
    if (operation === 'remove' && (text || queuedText))
      this.#deliverQueuedMessage({ text: text || queuedText }, type);
  }

  #deliverQueuedMessage(content: Content, source: unknown) {
    const previousSource = this.#deliverySourceByText.get(content.text) ?? source;
    if (previousSource !== source) return this.#deliverySourceByText.delete(content.text);
    this.#deliverySourceByText.set(content.text, source);
    this.#addUserText(content, 'steer');
  }

  finish() {
    return { entries: this.#list.entries };
  }
}

export const claudeCodeAdapter: LogAdapter = {
  agentName: 'Claude Code',
  location: '~/.claude/projects/',
  recognizesRecord: (record) =>
    typeof record.type === 'string' &&
    ('parentUuid' in record ||
      'leafUuid' in record ||
      ['file-history-snapshot', 'queue-operation'].includes(record.type)),
  createParser: () => new ClaudeCodeParser(),
};
