import type { Usage } from '#machines/types/events.ts';
import { isObject, tryParseJson } from '../../json.ts';
import {
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  createUnrecognizedBody,
  extractText,
  isTooDeep,
  parseTimestamp,
  type Json,
  type LogEntry,
} from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import { CodexCallResolver, convertCodexCall } from './codex-calls.ts';
import { CodexHistoryFilter } from './codex-history.ts';
import { parseContent, parseOutput } from './codex-output.ts';
import { appendCall, appendText, asCount, EntryList, type AssistantEntry } from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

const INJECTED_TEXT_PATTERN =
  /^(?:<(environment_context|user_instructions|user_shell_command|turn_aborted|skill|subagent_notification|recommended_plugins|codex_internal_context|goal_context|hook_prompt)[ >]|# (AGENTS\.md) instructions)/;
const CALL_TYPES = ['function_call', 'custom_tool_call', 'local_shell_call'];
/** The provider runs these within the response. */
const HOSTED_CALL_TYPES = ['web_search_call', 'image_generation_call', 'tool_search_call'];
const RESPONSE_TYPES = new Set([...CALL_TYPES, ...HOSTED_CALL_TYPES, 'message', 'reasoning']);
/** Records and items that hold settings, or repeat what another record holds. */
const METADATA_TYPES = new Set([
  'session_meta',
  'world_state',
  'token_usage_record',
  'inter_agent_communication_metadata',
  'security_risk_score',
  'ghost_snapshot',
  'compaction',
  'compaction_summary',
  'context_compaction',
  'tool_search_output',
  'additional_tools',
]);

function parseCall({ type, name, call_id: id, input, action, arguments: json }: Json) {
  if (type === 'local_shell_call') return convertToolCall(extractText(id), 'local_shell', asObject(action));
  const args = type === 'function_call' ? tryParseJson(extractText(json)) : undefined;
  const validArgs = isObject(args) && !isTooDeep(args) ? args : { input: extractText(input ?? json) };
  return convertCodexCall(extractText(id), extractText(name), validArgs);
}

const parseUsage = (usage: Json): Usage => ({
  inputTokens: asCount(usage.input_tokens),
  cacheReadTokens: asNonNegativeNumber(usage.cached_input_tokens),
  outputTokens: asCount(usage.output_tokens),
  reasoningTokens: asNonNegativeNumber(usage.reasoning_output_tokens),
});

/**
 * Items have no response boundary. Older versions write a response's token count before its items, and newer ones after
 * them, so a response ends at a change of the token total or, in newer versions, at a tool's output.
 */
class CodexParser implements LogParser {
  readonly #list = new EntryList();
  #openResponse?: { entry: AssistantEntry; hasOutput: boolean; wasCountedFirst: boolean };
  /** A token count that precedes its response. */
  #pendingUsage?: Usage;
  #totalTokens?: number;
  #model?: string;
  /** Only logs that record the start of a run can show that a message was delivered inside it. */
  #runState?: 'started' | 'responded';
  readonly #promptIndexes: number[] = [];
  readonly #history = new CodexHistoryFilter();
  readonly #resolver = new CodexCallResolver();
  #effort?: string;
  /** The developer messages that precede the first response. Codex writes them, so they are its system prompt. */
  readonly #systemParts: [name: string, text: string][] = [];
  #hasResponse = false;
  /** The entry that shows the usage recorded in the parent's history, which is excluded from the totals. */
  #inherited?: LogEntry;

  parseRecord(record: Json, line: number) {
    const { type, payload, timestamp } = record;
    if (!isObject(payload)) return false;
    const timeMs = parseTimestamp(timestamp);
    const origin = this.#history.classifyRecord(record, timeMs);
    if (origin === 'duplicate') return true;
    this.#list.setPosition(line, timeMs);
    if (origin === 'inherited') this.#skipInheritedRecord(payload);
    // The `compacted` record repeats the summary, and its model call is not a turn.
    else if (type === 'response_item' && asObject(record.metadata).compaction_output) this.#closeResponse();
    else if (type === 'response_item') this.#parseItem(payload, timestamp);
    else if (type === 'event_msg') this.#parseEvent(payload);
    else if (type === 'inter_agent_communication') this.#parseAgentMessage(payload);
    else if (type === 'turn_context') {
      this.#closeResponse();
      this.#model = extractText(payload.model) || undefined;
      this.#effort = extractText(payload.effort) || undefined;
    } else if (type === 'compacted') {
      this.#closeResponse();
      this.#list.addEntry({
        kind: 'compaction',
        summary: extractText(payload.message),
        isUsageElsewhere: true,
      });
    } else if (type === 'session_meta' && isObject(payload.history_base))
      this.#list.addEntry({
        kind: 'silent',
        notice: 'historyElsewhere',
        threadId: extractText(payload.history_base.thread_id),
      });
    else if (!METADATA_TYPES.has(extractText(type))) this.#list.addEntry(createUnrecognizedBody(type));
    return true;
  }

  #skipInheritedRecord({ type, info }: Json) {
    if (!this.#inherited) {
      this.#list.addEntry({ kind: 'silent', notice: 'inheritedHistory' });
      this.#inherited = this.#list.addEntry({ kind: 'silent' });
    }
    if (type !== 'token_count' || !isObject(info)) return;
    const { inputTokens, outputTokens } = parseUsage(asObject(info.total_token_usage));
    this.#totalTokens = inputTokens + outputTokens;
    const text = JSON.stringify({ input_tokens: inputTokens, output_tokens: outputTokens });
    Object.assign(this.#inherited, createCustomBody('inherited_token_usage', text));
    this.#inherited.inheritedUsage = { inputTokens, outputTokens };
  }

  #closeResponse() {
    // A model call without items, such as for a summary, still counts toward the totals.
    if (this.#pendingUsage) this.#list.addEntry({ kind: 'silent' }).usage = this.#pendingUsage;
    this.#openResponse = this.#pendingUsage = undefined;
  }

  #getResponse(timestamp: unknown) {
    const open = this.#openResponse;
    const hasEnded =
      !open || this.#pendingUsage || (!open.wasCountedFirst && (open.hasOutput || open.entry.usage));
    const entry = hasEnded
      ? this.#list.addResponse({ model: this.#model, effort: this.#effort, usage: this.#pendingUsage })
      : open.entry;
    if (hasEnded)
      this.#openResponse = { entry, hasOutput: false, wasCountedFirst: entry.usage !== undefined };
    this.#pendingUsage = undefined;
    this.#runState &&= 'responded';
    this.#hasResponse = true;
    entry.writtenAtMs = parseTimestamp(timestamp);
    return entry.response;
  }

  #parseItem(item: Json, timestamp: unknown) {
    const type = extractText(item.type);
    if (type === 'message' && item.role !== 'assistant') return this.#parseInputMessage(item);
    if (type.endsWith('_call_output')) {
      if (this.#openResponse) this.#openResponse.hasOutput = true;
      const output = parseOutput(item.output);
      const { text, images, isError } = output;
      const result = this.#list.addEntry({
        kind: 'result',
        callId: extractText(item.call_id),
        text,
        images,
        isError,
      });
      return this.#resolver.addResult(result, output, item.output);
    }
    if (type === 'agent_message') return this.#parseAgentMessage(item);
    if (METADATA_TYPES.has(type)) return;
    if (!RESPONSE_TYPES.has(type)) return this.#list.addEntry(createUnrecognizedBody(type));
    const response = this.#getResponse(timestamp);
    if (CALL_TYPES.includes(type)) {
      const call = parseCall(item);
      appendCall(response, call);
      this.#resolver.addCall(response, call);
    } else if (type === 'reasoning')
      response.thinking = appendText(response.thinking, parseContent(item.summary).text);
    else
      response.text = appendText(
        response.text,
        type === 'message' ? parseContent(item.content).text : `[${type}]`,
      );
  }

  /** Another agent's message is a prompt if it is the first or assigns a task. */
  #parseAgentMessage({ content }: Json) {
    const { text } = parseContent(content);
    const task = /^Message Type: NEW_TASK\n(?:.*\n){0,5}?Payload:\n/.exec(text);
    if (task || this.#promptIndexes.length === 0)
      this.#parseInputMessage({ role: 'user', content: text.slice(task?.[0].length) || text });
    else this.#list.addEntry(createCustomBody('agent_message', text, true));
  }

  #parseInputMessage({ role, content }: Json) {
    const { text, images } = { images: undefined, ...parseContent(content) };
    if (role === 'developer' && !this.#hasResponse) {
      if (this.#systemParts.length === 0) this.#list.addEntry({ kind: 'system', parts: this.#systemParts });
      return this.#systemParts.push([`developer ${this.#systemParts.length + 1}`, text]);
    }
    const [, tag, fileName] = INJECTED_TEXT_PATTERN.exec(text) ?? [];
    const label = role === 'user' ? (tag ?? fileName) : extractText(role) || 'context';
    if (label) return this.#list.addEntry(createCustomBody(label, text, true));
    this.#closeResponse();
    this.#promptIndexes.push(this.#list.entries.length);
    this.#list.addEntry({
      kind: 'user',
      text,
      images,
      queue: this.#runState === 'responded' ? 'steer' : 'prompt',
    });
  }

  #parseEvent(event: Json) {
    const { type, info, num_turns: promptCount, reason } = event;
    const item = asObject(event.item);
    if (type === 'item_completed' && (item.type === 'CommandExecution' || item.type === 'FileChange'))
      this.#resolver.addItem(item.id, item);
    if (type === 'exec_command_end' || type === 'patch_apply_end')
      this.#resolver.addItem(event.call_id, event);
    if (type === 'token_count' && isObject(info)) this.#recordUsage(info);
    if (type === 'task_started' || type === 'turn_started') this.#runState = 'started';
    if (type === 'task_complete' || type === 'turn_complete' || type === 'turn_aborted')
      this.#runState = undefined;
    if (type === 'turn_aborted') this.#list.addEntry(createCustomBody(type, extractText(reason)));
    if (type !== 'thread_rolled_back' || asCount(promptCount) < 1) return;
    this.#closeResponse();
    const [firstIndex] = this.#promptIndexes.splice(-asCount(promptCount));
    if (firstIndex !== undefined)
      this.#list.addEntry(createCustomBody(type, '')).parentId =
        this.#list.entries[firstIndex - 1]?.id ?? null;
  }

  /** A count is emitted more than once, so only a change of the cumulative total is a model call. */
  #recordUsage({ total_token_usage: total, last_token_usage: last }: Json) {
    const [totalUsage, usage] = [parseUsage(asObject(total)), parseUsage(asObject(last))];
    const totalTokens = totalUsage.inputTokens + totalUsage.outputTokens;
    const entry = this.#openResponse?.entry;
    const isInherited =
      this.#totalTokens === undefined && !entry && totalUsage.inputTokens > usage.inputTokens;
    const isRepeated = totalTokens === this.#totalTokens;
    this.#totalTokens = totalTokens;
    if (isRepeated || isInherited || usage.inputTokens === 0) return;
    if (entry && !entry.usage) return void (entry.usage = entry.response.usage = usage);
    this.#closeResponse();
    this.#pendingUsage = usage;
  }

  async finish() {
    this.#closeResponse();
    return { entries: await this.#resolver.resolveCalls(this.#list.entries) };
  }
}

export const codexAdapter: LogAdapter = {
  agentName: 'Codex CLI',
  location: '~/.codex/sessions/',
  recognizesRecord: ({ type, payload }) =>
    (type === 'session_meta' || type === 'response_item') && isObject(payload),
  createParser: () => new CodexParser(),
};
