import type { Message } from '#machines/trace/trace.ts';
import type { Usage } from '#machines/types/events.ts';
import { WORKSPACE_DIRECTORY } from '#machines/types/file-map.ts';
import { getSystemPrompt, TOOL_SCHEMAS } from './conversation.ts';
import type { SessionLog } from './session-log.ts';

/** Pi's `input` excludes cached tokens. */
const convertUsage = ({ inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 }: Usage) => ({
  input: inputTokens - cacheReadTokens - cacheWriteTokens,
  output: outputTokens,
  cacheRead: cacheReadTokens,
  cacheWrite: cacheWriteTokens,
});

/** Returns the session as a log in Pi's format, which `/replay/`, `analyze` and `import` read. */
export function serializeSessionLog({ record: { workspace, startedAtMs }, trace }: SessionLog): string {
  const formatTime = (timeMs = 0) => new Date(startedAtMs + timeMs).toISOString();

  /** Returns Pi's message, and the time at which it was typed or started. */
  function convertMessage(message: Message): [fields: object, createdAtMs?: number] {
    const content = message.text ? [{ type: 'text', text: message.text }] : [];
    if (message.role === 'custom') return [{ role: 'custom', customType: message.label, content }];
    if (message.role === 'user') {
      const { id, via } = message.message;
      return [{ role: 'user', content, queue: via }, trace.deliveries.get(id)?.sent?.timeMs];
    }
    if (message.role === 'toolResult') {
      const { call, executed, ended } = trace.getCall(message.call.id);
      const durationMs = executed && ended && ended.timeMs - executed.timeMs;
      const { isError } = message.result;
      return [{ role: 'toolResult', toolCallId: call.id, toolName: call.tool, content, isError, durationMs }];
    }
    const { thinking, calls, stopReason, error, model, usage } = message.response;
    const blocks = [
      ...(thinking ? [{ type: 'thinking', thinking }] : []),
      ...content,
      ...calls.map(({ id, tool, args }) => ({ type: 'toolCall', id, name: tool, arguments: args })),
    ];
    const event = trace.events[message.eventIndex];
    return [
      {
        role: 'assistant',
        content: blocks,
        stopReason,
        errorMessage: error,
        model,
        usage: usage && convertUsage(usage),
      },
      event?.type === 'assistant_end' ? trace.turns[event.turn - 1]?.requested?.timeMs : undefined,
    ];
  }

  const entries = [
    {
      timestamp: formatTime(),
      message: { role: 'system', content: getSystemPrompt(workspace), toolsAdded: TOOL_SCHEMAS },
    },
    ...trace.messages.map((message) => {
      const timeMs = trace.events[message.eventIndex]?.timeMs ?? 0;
      const [fields, createdAtMs = timeMs] = convertMessage(message);
      return { timestamp: formatTime(timeMs), message: { ...fields, timestamp: startedAtMs + createdAtMs } };
    }),
  ];
  return [
    { type: 'session', version: 3, agent: 'Playground', timestamp: formatTime(), cwd: WORKSPACE_DIRECTORY },
    ...entries.map((entry, index) => ({
      type: 'message',
      id: `${index + 1}`,
      parentId: index === 0 ? null : `${index}`,
      ...entry,
    })),
  ]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join('');
}
