import type { ToolCall } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import {
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  createUnrecognizedBody,
  extractText,
  parseTimestamp,
  type Json,
  type LogEntry,
} from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { MessageQueue } from './claude-code-queue.ts';
import {
  addAdvisorUsage,
  extractElement,
  METADATA_TYPES,
  parseBlocks,
  parseUsage,
  toBlocks,
} from './claude-code-records.ts';
import { BackgroundTasks, isTaskPoll } from './claude-code-tasks.ts';
import {
  appendCall,
  appendText,
  asCount,
  EntryList,
  type AssistantEntry,
  type Content,
} from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

/** Claude Code writes these in the user's role, but the user did not send them to the model as a prompt. */
const INJECTED_TEXT_PATTERN =
  /^(?:<(command-\w+|local-command-\w+|bash-\w+|task-notification|system-reminder)>|\[(Request interrupted) by user)/;

/**
 * Reads a session file or the output of `--output-format stream-json`.
 *
 * Entries follow in file order, because the lines of one response and its results fork the tree of `parentUuid` without
 * being branches. Only a user's line that goes back before the latest message starts a branch.
 *
 * A compaction can append earlier lines again with the same uuids, and a resume with new ones. So a message is also
 * identified by its content. The methods that parse one return the index of the original entry if the line is a copy.
 */
class ClaudeCodeParser implements LogParser {
  readonly #list = new EntryList();
  readonly #tasks = new BackgroundTasks();
  /** For each line's uuid, the index of the last entry up to that line, or up to the line that it is a copy of. */
  readonly #entryIndexByUuid = new Map<unknown, number>();
  readonly #entryIndexByContentKey = new Map<string, number>();
  readonly #responsesById = new Map<
    unknown,
    { entry: AssistantEntry; index: number; blockKeys: Set<unknown> }
  >();
  readonly #callsById = new Map<string, { call: ToolCall; resultIndex?: number }>();
  #previousUuid?: string;
  #latestMessageIndex = -1;
  /** Whether the file is a subagent's own. Otherwise, its subagents' lines are omitted. */
  #isSidechain?: boolean;
  /** A `compact_boundary` record has been read, and no message after it. */
  #isSummaryExpected = false;
  /** The latest slash command. It becomes a prompt if a response follows, which none does for a local command. */
  #pendingCommand?: { entry: LogEntry; text: string };
  /** The session's cumulative cost, unless a later response has made it out of date. */
  #cost?: number;
  /** The index of the first entry after the latest `result` record. */
  #runStartIndex = 0;
  readonly #queue = new MessageQueue((content) => this.#addUserText(content, 'steer'));

  parseRecord(record: Json, line: number) {
    const { type, uuid, message } = record;
    const isMessage = type === 'user' || type === 'assistant';
    if (typeof type !== 'string' || (isMessage && !isObject(message))) return false;
    const isSidechain = record.isSidechain === true || typeof record.parent_tool_use_id === 'string';
    if (isMessage) this.#isSidechain ??= isSidechain;
    if (isSidechain && !this.#isSidechain) return true;
    this.#list.setPosition(line, record.timestamp);
    const index = this.#entryIndexByUuid.get(uuid) ?? this.#parseByType(type, record);
    if (typeof uuid !== 'string') return true;
    this.#entryIndexByUuid.set(uuid, index ?? this.#list.entries.length - 1);
    this.#previousUuid = uuid;
    return true;
  }

  #parseByType(type: string, record: Json): number | undefined {
    if (type === 'assistant') return this.#parseAssistantLine(record, asObject(record.message));
    if (type === 'user') return this.#parseUserLine(record, toBlocks(asObject(record.message).content));
    if (type === 'attachment') return this.#parseAttachment(record, asObject(record.attachment));
    if (type === 'queue-operation') this.#queue.parseOperation(record);
    else if (type === 'system') this.#parseSystemLine(record);
    else if (type === 'result') this.#parseRunResult(record);
    else if (type === 'cost-state')
      this.#cost = record.hasUnknownModelCost ? undefined : asNonNegativeNumber(record.totalCostUSD);
    else if (!METADATA_TYPES.has(type)) this.#list.addEntry(createUnrecognizedBody(type));
    return undefined;
  }

  /** Returns the index of the entry with the same type, timestamp and `text`, or else registers the next entry's. */
  #findOriginalIndex({ type, timestamp }: Json, text: string) {
    if (typeof timestamp !== 'string') return undefined;
    const key = `${extractText(type)} ${timestamp} ${text}`;
    const index = this.#entryIndexByContentKey.get(key);
    if (index === undefined) this.#entryIndexByContentKey.set(key, this.#list.entries.length);
    return index;
  }

  #addResponse(fields: Partial<AssistantEntry['response']>) {
    const command = this.#pendingCommand;
    if (command) Object.assign(command.entry, { kind: 'user', queue: 'prompt', text: command.text });
    [this.#pendingCommand, this.#cost, this.#isSummaryExpected] = [undefined, undefined, false];
    return this.#list.addResponse(fields);
  }

  #parseAssistantLine(record: Json, message: Json) {
    const blocks = toBlocks(message.content);
    if (record.isApiErrorMessage || message.model === '<synthetic>') {
      const { text } = parseBlocks(blocks);
      const originalIndex = this.#findOriginalIndex(record, text);
      if (originalIndex !== undefined) return originalIndex;
      if (record.isApiErrorMessage || record.error) this.#addResponse({ stopReason: 'error', error: text });
      else this.#list.addEntry(createCustomBody('notice', text));
      return undefined;
    }
    let state = this.#responsesById.get(message.id);
    if (!state) {
      this.#latestMessageIndex = this.#list.entries.length;
      const entry = this.#addResponse({
        model: extractText(message.model) || undefined,
        effort: extractText(record.effort) || undefined,
      });
      state = { entry, index: this.#latestMessageIndex, blockKeys: new Set() };
      if (typeof message.id === 'string') this.#responsesById.set(message.id, state);
    }
    const { entry, index, blockKeys } = state;
    const { response } = entry;
    // Each line repeats the usage, and only the last has all the output tokens. A copy can have zeros.
    const usage = parseUsage(message.usage);
    if (
      usage &&
      (!response.usage || (usage.inputTokens && usage.outputTokens >= response.usage.outputTokens))
    ) {
      response.usage = usage;
      entry.usage = addAdvisorUsage(usage, asObject(message.usage).iterations);
    }
    if (message.stop_reason === 'max_tokens') response.stopReason = 'length';
    if (record.isAbortedMidStream === true) response.stopReason = 'aborted';
    const blockCount = blockKeys.size;
    for (const block of blocks) {
      const key = block.id ?? block.text ?? block.thinking ?? block.tool_use_id ?? block.type;
      if (!blockKeys.has(key)) this.#appendBlock(entry, block);
      blockKeys.add(key);
    }
    if (blockKeys.size === blockCount) return index;
    entry.writtenAtMs = parseTimestamp(record.timestamp);
    return undefined;
  }

  #appendBlock({ response }: AssistantEntry, block: Json) {
    if (block.type === 'tool_use') {
      const call = convertToolCall(extractText(block.id), extractText(block.name), asObject(block.input));
      if (isTaskPoll(call)) call.isPoll = true;
      this.#callsById.set(call.id, { call });
      appendCall(response, call);
    } else if (block.type === 'thinking')
      response.thinking = appendText(response.thinking, extractText(block.thinking));
    else response.text = appendText(response.text, parseBlocks([block]).text);
  }

  #parseToolResult({ tool_use_id: id, is_error: isError, content }: Json) {
    const callId = extractText(id);
    const state = this.#callsById.get(callId);
    if (state?.resultIndex !== undefined) return state.resultIndex;
    const entry = this.#list.addEntry({
      kind: 'result',
      callId,
      isError: isError === true,
      ...parseBlocks(toBlocks(content)),
    });
    if (state && entry.kind === 'result') {
      state.resultIndex = this.#list.entries.length - 1;
      this.#tasks.addResult(state.call, entry);
    }
    return undefined;
  }

  #parseUserLine(record: Json, blocks: Json[]) {
    const { parentUuid, isMeta, isSynthetic, isCompactSummary, origin } = record;
    const resultIndexes = blocks
      .filter(({ type }) => type === 'tool_result')
      .map((block) => this.#parseToolResult(block));
    const content = parseBlocks(blocks.filter(({ type }) => type !== 'tool_result'));
    if (!content.text && !content.images) return resultIndexes.at(-1);
    const originalIndex = this.#findOriginalIndex(record, content.text);
    if (originalIndex !== undefined) return originalIndex;
    const isSummary = isCompactSummary || (isSynthetic && this.#isSummaryExpected);
    this.#isSummaryExpected = false;
    if (isSummary) {
      // The next message may name a preserved message as its parent, which is not a rewind.
      this.#latestMessageIndex = -1;
      this.#list.addEntry({ kind: 'compaction', summary: content.text });
      return undefined;
    }
    const isNotification =
      asObject(origin).kind === 'task-notification' || content.text.startsWith('<task-notification>');
    const isAutomatic = isNotification || resultIndexes.length > 0;
    const entry = this.#addUserText(
      content,
      'prompt',
      isAutomatic || isMeta === true || isSynthetic === true,
    );
    const parentIndex = parentUuid === null ? -1 : this.#entryIndexByUuid.get(parentUuid);
    if (
      !isAutomatic &&
      parentUuid !== this.#previousUuid &&
      parentIndex !== undefined &&
      parentIndex < this.#latestMessageIndex
    )
      entry.parentId = this.#list.entries[parentIndex]?.id ?? null;
    if (entry.kind === 'user') this.#latestMessageIndex = this.#list.entries.length - 1;
    if (entry.kind === 'user' || isNotification) this.#pendingCommand = undefined;
    else if (!isMeta && !isAutomatic && content.text.startsWith('<command-')) {
      const words = ['command-name', 'command-args'].map((tag) => extractElement(content.text, tag));
      if (words[0]) this.#pendingCommand = { entry, text: words.join(' ').trim() };
    }
    return undefined;
  }

  #addUserText(content: Content, queue: 'prompt' | 'steer', isInjected = false): LogEntry {
    const [, tag, interruption] = INJECTED_TEXT_PATTERN.exec(content.text) ?? [];
    const label = tag ?? interruption ?? (isInjected ? 'context' : undefined);
    if (label) this.#tasks.addNotifications(content.text);
    return this.#list.addEntry(
      label ? createCustomBody(label, content.text, true) : { kind: 'user', queue, ...content },
    );
  }

  #parseAttachment(record: Json, { type, prompt }: Json) {
    if (type !== 'queued_command') return undefined;
    const content = parseBlocks(toBlocks(prompt));
    const originalIndex = this.#findOriginalIndex(record, content.text);
    if (originalIndex === undefined) this.#queue.deliverMessage(content, record.type);
    return originalIndex;
  }

  #parseSystemLine({ subtype, task_id: taskId, status, summary }: Json) {
    if (subtype === 'compact_boundary') this.#isSummaryExpected = true;
    if (subtype !== 'task_notification') return;
    if (this.#tasks.completeTask(extractText(taskId), status))
      this.#list.addEntry(createCustomBody('task-notification', extractText(summary), true));
  }

  /** In `stream-json`, a response's line can precede its final output count, which only the run's total includes. */
  #parseRunResult({ usage, total_cost_usd: cost }: Json) {
    const outputTokens = this.#list.entries
      .slice(this.#runStartIndex)
      .reduce(
        (rest, entry) => rest - (entry.usage?.outputTokens ?? 0),
        asCount(asObject(usage).output_tokens),
      );
    if (outputTokens > 0) this.#list.addEntry({ kind: 'silent' }).usage = { inputTokens: 0, outputTokens };
    this.#runStartIndex = this.#list.entries.length;
    this.#cost = asNonNegativeNumber(cost);
  }

  finish() {
    if (this.#cost)
      this.#list.addEntry({ kind: 'silent' }).usage = { inputTokens: 0, outputTokens: 0, cost: this.#cost };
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
      ('session_id' in record && 'uuid' in record) ||
      ['file-history-snapshot', 'queue-operation'].includes(record.type)),
  createParser: () => new ClaudeCodeParser(),
};
