import type { Usage } from '#machines/types/events.ts';
import { isObject, tryParseJson } from '../../json.ts';
import {
  asArray,
  asNonNegativeNumber,
  asObject,
  createCustomBody,
  extractText,
  isTooDeep,
  parseTimestamp,
  type Json,
} from '../entry.ts';
import type { LogAdapter, LogParser } from './adapter.ts';
import {
  appendCall,
  appendText,
  asCount,
  EntryList,
  joinParts,
  parseDataUrl,
  type AssistantEntry,
} from './entry-list.ts';
import { convertToolCall } from './tool-calls.ts';

const INJECTED_TEXT_PATTERN =
  /^(?:<(environment_context|user_instructions|user_shell_command|turn_aborted|skill|subagent_notification)>|# (AGENTS\.md) instructions)/;
/** Codex saves no failure flag. An exit code is in the header that precedes "Output:". */
const EXIT_CODE_PATTERN = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const FAILURE_PATTERN =
  /^(apply_patch verification failed|(exec_command|write_stdin) failed|(exec command|patch) rejected|aborted|failed (to parse|in sandbox)|unsupported (custom tool )?call|execution error)/;
const CALL_TYPES = ['function_call', 'custom_tool_call', 'local_shell_call'];

const parseContent = (content: unknown) =>
  typeof content === 'string'
    ? { text: extractText(content) }
    : joinParts(
        asArray(content)
          .map(asObject)
          .map(({ type, text, image_url: url }) =>
            type === 'input_image' ? parseDataUrl(url) : extractText(text),
          ),
      );

function parseOutput(output: unknown) {
  const content = parseContent(isObject(output) ? output.content : output);
  const { output: text, metadata } = asObject(
    content.text.startsWith('{"output"') && tryParseJson(content.text),
  );
  const { exit_code: exitCode } = asObject(metadata);
  if (typeof exitCode === 'number') return { text: extractText(text), isError: exitCode !== 0 };
  const [header = '', body] = content.text.slice(0, 500).split(/^Output:/m);
  const exitCodeText = body === undefined ? undefined : EXIT_CODE_PATTERN.exec(header)?.[1];
  return { ...content, isError: exitCodeText ? exitCodeText !== '0' : FAILURE_PATTERN.test(header) };
}

function parseCall({ type, name, call_id: id, input, action, arguments: json }: Json) {
  if (type === 'local_shell_call') return convertToolCall(extractText(id), 'local_shell', asObject(action));
  const args = type === 'function_call' ? tryParseJson(extractText(json)) : undefined;
  const validArgs = isObject(args) && !isTooDeep(args) ? args : { input: extractText(input ?? json) };
  return convertToolCall(extractText(id), extractText(name), validArgs);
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
  /** The session's id and start time. If they occur again, the log was appended to itself. */
  #sessionKey?: string;
  #latestTimeMs = 0;
  #copiedUntilMs = -1;

  parseRecord({ type, payload, timestamp }: Json, line: number) {
    if (!isObject(payload)) return false;
    if (this.#isCopy(type, payload, parseTimestamp(timestamp))) return true;
    this.#list.setPosition(line, timestamp);
    if (type === 'response_item') this.#parseItem(payload, timestamp);
    else if (type === 'event_msg') this.#parseEvent(payload);
    else if (type === 'turn_context' || type === 'compacted') this.#closeResponse();
    if (type === 'turn_context') this.#model = extractText(payload.model) || undefined;
    if (type === 'compacted')
      this.#list.addEntry({ kind: 'compaction', summary: extractText(payload.message) });
    return true;
  }

  #isCopy(type: unknown, { id }: Json, timeMs = 0): boolean {
    const sessionKey = type === 'session_meta' ? `${extractText(id)} ${timeMs}` : undefined;
    if (sessionKey && sessionKey === this.#sessionKey) this.#copiedUntilMs = this.#latestTimeMs;
    this.#sessionKey ??= sessionKey;
    this.#latestTimeMs = Math.max(this.#latestTimeMs, timeMs);
    return timeMs <= this.#copiedUntilMs;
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
      ? this.#list.addResponse({ model: this.#model, usage: this.#pendingUsage })
      : open.entry;
    if (hasEnded)
      this.#openResponse = { entry, hasOutput: false, wasCountedFirst: entry.usage !== undefined };
    this.#pendingUsage = undefined;
    this.#runState &&= 'responded';
    entry.writtenAtMs = parseTimestamp(timestamp);
    return entry.response;
  }

  #parseItem(item: Json, timestamp: unknown) {
    const type = extractText(item.type);
    if (type === 'message' && item.role !== 'assistant') return this.#parseInputMessage(item);
    if (type.endsWith('_call_output')) {
      if (this.#openResponse) this.#openResponse.hasOutput = true;
      return this.#list.addEntry({
        kind: 'result',
        callId: extractText(item.call_id),
        ...parseOutput(item.output),
      });
    }
    if (![...CALL_TYPES, 'message', 'reasoning', 'web_search_call'].includes(type)) return;
    const response = this.#getResponse(timestamp);
    if (CALL_TYPES.includes(type)) appendCall(response, parseCall(item));
    else if (type === 'reasoning')
      response.thinking = appendText(response.thinking, parseContent(item.summary).text);
    // The provider runs a web search within the response, and its result is not logged.
    else
      response.text = appendText(
        response.text,
        type === 'message' ? parseContent(item.content).text : `[${type}]`,
      );
  }

  #parseInputMessage({ role, content }: Json) {
    const { text, images } = { images: undefined, ...parseContent(content) };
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

  #parseEvent({ type, info, num_turns: promptCount, reason }: Json) {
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

  finish() {
    this.#closeResponse();
    return { entries: this.#list.entries };
  }
}

export const codexAdapter: LogAdapter = {
  agentName: 'Codex CLI',
  location: '~/.codex/sessions/',
  recognizesRecord: ({ type, payload }) =>
    (type === 'session_meta' || type === 'response_item') && isObject(payload),
  createParser: () => new CodexParser(),
};
