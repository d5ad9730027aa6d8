import type { Message, ToolCall } from './types.ts';

type LogFile = { read(): string; append(text: string): void };
type Tools = Record<string, { isReadOnly: boolean; run(args: object): Promise<string> }>;

const UNKNOWN_OUTCOME =
  'The agent stopped before it saved this result, so the tool call may or may not have run. ' +
  'Check its effects before you repeat it.';

/** Returns a function that appends one entry to `file`, as one line of JSON. */
export function createWriter(file: LogFile) {
  const text = file.read();
  // Without this newline, the next entry would join a truncated last line and be unreadable too.
  if (text && !text.endsWith('\n')) file.append('\n');
  return (entry: object) => file.append(JSON.stringify(entry) + '\n');
}

export function readEntries(text: string) {
  const entries: unknown[] = [];
  for (const line of text.split('\n')) {
    try {
      entries.push(JSON.parse(line));
    } catch {
      continue; // The line is empty, or a crash truncated it.
    }
  }
  return entries;
}

async function recoverResult(call: ToolCall, tools: Tools) {
  const tool = tools[call.function.name];
  if (!tool?.isReadOnly) return UNKNOWN_OUTCOME;
  try {
    return await tool.run(JSON.parse(call.function.arguments));
  } catch (error) {
    return String(error);
  }
}

/** Returns `messages` with a result for every tool call. Only a read-only tool runs again. */
export async function repairTranscript(messages: Message[], tools: Tools) {
  const repaired: Message[] = [];
  let pendingCalls: ToolCall[] = [];
  for (const message of [...messages, undefined]) {
    if (message?.role === 'tool') {
      pendingCalls = pendingCalls.filter(({ id }) => id !== message.tool_call_id);
    } else {
      for (const call of pendingCalls)
        repaired.push({ role: 'tool', tool_call_id: call.id, content: await recoverResult(call, tools) });
      pendingCalls = message?.role === 'assistant' ? ((message.tool_calls ?? []) as ToolCall[]) : [];
    }
    if (message) repaired.push(message);
  }
  return repaired;
}
