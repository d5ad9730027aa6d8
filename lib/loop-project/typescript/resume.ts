import { readFileSync } from 'node:fs';
import { createToolCall } from './apis/api.ts';
import { readEntries } from './session-store.ts';
import { SetupError } from './settings.ts';
import type { Message } from './types.ts';

type Block = { type: string; text?: string; id: string; name: string; arguments: object };

interface Entry {
  type: string;
  id: string;
  agent?: string;
  cwd?: string;
  targetId?: string;
  message?: { role: string; content: Block[]; toolCallId: string; stopReason?: string };
}

export type SavedSession = ReturnType<typeof readSession>;

function readLog(path: string | undefined) {
  if (!path) throw new SetupError('--resume requires the path of a log.');
  try {
    return readEntries(new TextDecoder().decode(readFileSync(path))) as Entry[];
  } catch (error) {
    throw new SetupError(`Cannot read the log ${path}: ${(error as Error).message}`);
  }
}

/** Converts a log to a transcript, without failed responses and the turns that compaction removed. */
export function readSession(path: string | undefined) {
  const entries = readLog(path);
  const [header] = entries;
  if (header?.agent !== 'my-agent') throw new SetupError(`${path} is not a log of this agent.`);
  if (header.cwd !== process.cwd()) throw new SetupError(`Resume ${path} in its directory, ${header.cwd}.`);
  const removedIds = new Set(entries.map((entry) => entry?.targetId));
  // A summary can be logged between a response and its results, so each response has its own group.
  const groups: Message[][] = [];
  let response = { id: '', group: [] as Message[] };
  const entryIds = new Map<string, string[]>();
  for (const { id, message } of entries) {
    if (!message || removedIds.has(id) || ['error', 'aborted'].includes(message.stopReason ?? '')) continue;
    const content = message.content.map(({ text }) => text ?? '').join('');
    const calls = message.content
      .filter(({ type }) => type === 'toolCall')
      .map((call) => createToolCall(call.id, call.name, JSON.stringify(call.arguments)));
    if (message.role === 'toolResult') {
      response.group.push({ role: 'tool', tool_call_id: message.toolCallId, content });
      entryIds.set(message.toolCallId, [response.id, id]);
    } else if (calls.length > 0) {
      response = { id, group: [{ role: 'assistant', content: content || null, tool_calls: calls }] };
      groups.push(response.group);
    } else if (content) groups.push([{ role: message.role, content } as Message]);
  }
  const lastEntryId = entries.length > 1 ? entries.at(-1)!.id : null;
  return { path: path!, messages: groups.flat(), lastEntryId, responseEntryId: response.id, entryIds };
}

/**
 * The log has no reasoning signatures, which providers require for the tool calls of an unfinished run.
 * A closing assistant message ends that run.
 */
export function closeInterruptedRun(messages: Message[]) {
  if (messages.findLast(({ role }) => role === 'assistant' || role === 'tool')?.role === 'tool')
    messages.push({ role: 'assistant', content: '[The run was interrupted.]' });
}
