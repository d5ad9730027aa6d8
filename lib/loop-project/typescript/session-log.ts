import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { getText, getToolCalls, parseArguments, type Reply } from './apis/api.ts';
import type { SavedSession } from './resume.ts';
import { createWriter } from './session-store.ts';
import type { Settings } from './settings.ts';
import type { Message } from './types.ts';

interface PendingCall {
  name: string;
  args: object;
  execution?: { isError: boolean; durationMs: number };
}

const STOP_REASONS = {
  stop: 'stop',
  tool_calls: 'toolUse',
  function_call: 'toolUse',
  length: 'length',
  content_filter: 'stop',
};

/** Appends the conversation to a JSON Lines file in Pi's session format, version 3. */
export class SessionLog {
  readonly path: string;
  /** The logs of the running subagents, which use this session's tools. */
  readonly subagentLogs = new Set<SessionLog>();
  readonly #writeRecord: (record: object) => void;
  readonly #settings: Settings;
  /** The tool calls that have no result yet, by id. */
  readonly #pendingCalls = new Map<string, PendingCall>();
  /** The ids of the response's entry and the result's entry, by tool call id. */
  readonly #entryIds = new Map<string, string[]>();
  #responseEntryId = '';
  #previousTexts: string[] = [];
  #parentId: string | null = null;

  constructor(directory: string, settings: Settings, saved?: SavedSession) {
    const [id, timestamp] = [crypto.randomUUID(), new Date().toISOString()];
    mkdirSync(directory, { recursive: true });
    this.path = saved?.path ?? join(directory, `${timestamp.replace(/[:.]/g, '-')}_${id.slice(0, 8)}.jsonl`);
    this.#settings = settings;
    this.#writeRecord = createWriter({
      read: () => (saved ? readFileSync(this.path, 'utf8') : ''),
      append: (text) => appendFileSync(this.path, settings.redactSecrets(text), { mode: 0o600 }),
    });
    if (saved) this.#restoreState(saved);
    else
      this.#writeRecord({
        type: 'session',
        version: 3,
        agent: 'my-agent',
        id,
        timestamp,
        cwd: process.cwd(),
      });
  }

  #restoreState({ messages, lastEntryId, responseEntryId, entryIds }: SavedSession) {
    this.#parentId = lastEntryId;
    this.#responseEntryId = responseEntryId;
    for (const [callId, ids] of entryIds) this.#entryIds.set(callId, ids);
    for (const message of messages) {
      if (message.role === 'tool') this.#pendingCalls.delete(message.tool_call_id);
      else if (message.role === 'assistant') this.#pendingCalls.clear();
      else this.#previousTexts.push(getText(message));
      for (const { id, function: call } of getToolCalls(message))
        this.#pendingCalls.set(id, { name: call.name, args: parseArguments(call.arguments) });
    }
  }

  #appendEntry(type: string, fields: object) {
    const id = crypto.randomUUID();
    this.#writeRecord({ type, id, parentId: this.#parentId, timestamp: new Date().toISOString(), ...fields });
    this.#parentId = id;
  }

  #appendMessage(role: string, text: string, fields?: object) {
    this.#appendEntry('message', { message: { role, content: [{ type: 'text', text }], ...fields } });
  }

  /** Records the tool results, and the user and system messages, that the previous transcript did not contain. */
  recordTranscript(messages: Message[]) {
    const previousTexts = this.#previousTexts;
    this.#previousTexts = [];
    // A server can reuse a tool call id, so only the last turn's results are candidates.
    const lastTurnIndex = messages.findLastIndex(({ role }) => role === 'assistant');
    for (const [index, message] of messages.entries()) {
      const text = getText(message);
      if (message.role === 'tool') {
        const call = this.#pendingCalls.get(message.tool_call_id);
        if (!call || index < lastTurnIndex) continue;
        this.#pendingCalls.delete(message.tool_call_id);
        // A tool call with no execution was denied, aborted or invalid.
        const fields = {
          toolCallId: message.tool_call_id,
          toolName: call.name,
          isError: true,
          ...call.execution,
        };
        this.#appendMessage('toolResult', text, fields);
        this.#entryIds.set(message.tool_call_id, [this.#responseEntryId, this.#parentId!]);
      } else if (message.role !== 'assistant') {
        this.#previousTexts.push(text);
        const previousIndex = previousTexts.indexOf(text);
        if (previousIndex >= 0) previousTexts.splice(previousIndex, 1);
        else this.#appendMessage(message.role === 'user' ? 'user' : 'system', text);
      }
    }
    this.#recordRemovedTurns(messages);
  }

  /** Records the turns that the loop's compaction has removed. */
  #recordRemovedTurns(messages: Message[]) {
    const keptIds = new Set(messages.map((message) => message.role === 'tool' && message.tool_call_id));
    const removedCalls = [...this.#entryIds].filter(([callId]) => !keptIds.has(callId));
    for (const [callId] of removedCalls) this.#entryIds.delete(callId);
    for (const targetId of new Set(removedCalls.flatMap(([, entryIds]) => entryIds)))
      this.#appendEntry('context_edit', { targetId, replacement: null });
  }

  recordExecution(name: string, args: object, execution: PendingCall['execution']) {
    for (const log of this.subagentLogs) log.recordExecution(name, args, execution);
    const call = this.#pendingCalls
      .values()
      .find(
        (pending) => !pending.execution && pending.name === name && isDeepStrictEqual(pending.args, args),
      );
    if (call) call.execution = execution;
  }

  recordReply({ text, thinking, refusal, toolCalls, finishReason, usage }: Reply) {
    const content: object[] = [];
    if (thinking) content.push({ type: 'thinking', thinking });
    if (text || refusal) content.push({ type: 'text', text: text || refusal });
    this.#pendingCalls.clear();
    for (const { id, function: call } of toolCalls) {
      const args = parseArguments(call.arguments);
      this.#pendingCalls.set(id, { name: call.name, args });
      content.push({ type: 'toolCall', id, name: call.name, arguments: args });
    }
    this.#appendMessage('assistant', '', {
      content,
      model: this.#settings.model,
      usage,
      stopReason: STOP_REASONS[finishReason],
    });
    this.#responseEntryId = this.#parentId!;
  }

  recordFailure(stopReason: 'error' | 'aborted', text: string, errorMessage: string) {
    this.#appendMessage('assistant', text, { model: this.#settings.model, stopReason, errorMessage });
  }

  recordUsage({ usage }: Reply) {
    this.#appendEntry('usage', { usage });
  }
}
