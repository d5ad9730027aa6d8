import { listSentMessages } from '../trace/token-counter.ts';
import type { Message, Trace, TurnRecord } from '../trace/trace.ts';
import type { ImageContent, ModelResponse, ToolCall } from '../types/events.ts';

interface RequestResult {
  callId: string;
  text: string;
  isError: boolean;
  images?: ImageContent[];
}

/** Why a message that is not a prompt has the `user` role. */
type UserOrigin = 'steer' | 'followUp' | 'rule' | 'summary' | 'observation' | 'custom';

/** A provider-independent message. `isNew` means that the previous request did not contain it in this form. */
export type RequestMessage = { isNew: boolean } & (
  | { role: 'user'; text: string; images?: ImageContent[]; origin?: UserOrigin }
  | { role: 'assistant'; text: string; calls: ToolCall[] }
  | { role: 'toolResults'; results: RequestResult[] }
);

/** The error result that Pi sends for a tool call that has none, because every API requires one. */
const MISSING_RESULT_TEXT = 'No result provided';

/** Excludes the calls that the text protocol parsed from the response's text. */
export const getStructuredCalls = ({ calls }: ModelResponse) =>
  calls.filter((call) => !call.isParsedFromText);

export function getCallIds(message: RequestMessage): string[] {
  if (message.role === 'user') return [];
  return message.role === 'assistant'
    ? message.calls.map(({ id }) => id)
    : message.results.map(({ callId }) => callId);
}

function convertMessage(message: Message, isNew: boolean): RequestMessage {
  const { text } = message;
  switch (message.role) {
    case 'assistant':
      return { role: 'assistant', text, calls: getStructuredCalls(message.response), isNew };
    case 'custom':
      return { role: 'user', text, origin: 'custom', isNew };
    case 'user': {
      const { via, inferred, images } = message.message;
      return { role: 'user', text, images, origin: via === 'prompt' || inferred ? undefined : via, isNew };
    }
    case 'toolResult': {
      if (message.call.isParsedFromText) return { role: 'user', text, origin: 'observation', isNew };
      const { isError, images } = message.result;
      return { role: 'toolResults', results: [{ callId: message.call.id, text, isError, images }], isNew };
    }
  }
}

/** Appends `message`, merging consecutive tool results and dropping an empty response. */
function appendMessage(messages: RequestMessage[], message: RequestMessage) {
  const lastMessage = messages.at(-1);
  if (message.role === 'assistant' && !message.text.trim() && message.calls.length === 0) return;
  if (message.role === 'toolResults' && lastMessage?.role === 'toolResults') {
    lastMessage.results.push(...message.results);
    lastMessage.isNew ||= message.isNew;
  } else messages.push(message);
}

function insertMissingResults(messages: RequestMessage[]): RequestMessage[] {
  return messages.flatMap((message, index): RequestMessage[] => {
    if (message.role !== 'assistant') return [message];
    const nextMessage = messages[index + 1];
    const answeredIds = new Set(nextMessage?.role === 'toolResults' ? getCallIds(nextMessage) : []);
    const results = message.calls
      .filter(({ id }) => !answeredIds.has(id))
      .map(({ id }) => ({ callId: id, text: MISSING_RESULT_TEXT, isError: true }));
    if (results.length === 0) return [message];
    if (nextMessage?.role !== 'toolResults')
      return [message, { role: 'toolResults', results, isNew: message.isNew }];
    nextMessage.results.push(...results);
    return [message];
  });
}

/** Returns the messages of `turn`'s request. `previousTurn` is the last turn before it whose request was sent. */
export function buildConversation(
  trace: Trace,
  turn: TurnRecord,
  previousTurn?: TurnRecord,
): RequestMessage[] {
  const previousCount = previousTurn?.messageCount ?? 0;
  const editedIndexes = new Set(
    trace.contextEdits
      .filter(({ sinceMessageCount: count }) => count > previousCount && count <= turn.messageCount)
      .map(({ messageIndex }) => messageIndex),
  );
  const messages: RequestMessage[] = [];
  if (turn.compaction) {
    const isNew = turn.compaction !== previousTurn?.compaction;
    messages.push({ role: 'user', text: turn.compaction.summary, origin: 'summary', isNew });
  }
  for (const { message, index } of listSentMessages(trace, turn))
    appendMessage(messages, convertMessage(message, index >= previousCount || editedIndexes.has(index)));
  return insertMissingResults(messages);
}
