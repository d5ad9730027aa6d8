import { parseArguments } from './json.ts';
import { RequestError } from './request-error.ts';
import { signThinking } from './thinking.ts';
import type { ProviderMessage } from './types.ts';

/** The results of an assistant message's calls must directly follow it, once each. */
export function validateResults(messages: ProviderMessage[]) {
  let pendingIds = new Set<string>();
  for (const message of [...messages, undefined]) {
    if (message?.role === 'tool') {
      const id = message.callId;
      if (pendingIds.delete(id)) continue;
      throw new RequestError(
        'orphanResult',
        { id },
        `The tool result for ${id} does not answer a preceding tool call.`,
      );
    }
    if (pendingIds.size > 0) {
      const id = [...pendingIds].join(', ');
      throw new RequestError('missingResult', { id }, `No tool result follows the tool call ${id}.`);
    }
    pendingIds = new Set(message?.role === 'assistant' ? message.calls.map(({ id }) => id) : []);
  }
}

/** Local servers parse each call's arguments to render their prompt template. */
export function validateArguments(messages: ProviderMessage[]) {
  for (const { id, arguments: json } of messages.flatMap((message) =>
    message.role === 'assistant' ? message.calls : [],
  ))
    if (!parseArguments(json))
      throw new RequestError(
        'malformedArguments',
        { id },
        `The arguments of the tool call ${id} are not a JSON object.`,
      );
}

/**
 * Thinking must match its signature. The calls since the last prompt must also have the thinking with which they were
 * sent, whose signature is in `signaturesByCallId`. A user message that directly follows a result is not a prompt.
 */
export function validateThinking(
  messages: ProviderMessage[],
  signaturesByCallId: ReadonlyMap<string, string>,
) {
  const lastPromptIndex = messages.findLastIndex(
    ({ role }, index) => role === 'user' && messages[index - 1]?.role !== 'tool',
  );
  for (const [index, message] of messages.entries()) {
    if (message.role !== 'assistant') continue;
    const { thinking, calls } = message;
    if (thinking && thinking.signature !== signThinking(thinking.text).signature)
      throw new RequestError(
        'modifiedThinking',
        {},
        'A thinking block or reasoning item does not match its signature. Send it back unchanged.',
      );
    const call = calls.find(
      ({ id }) => signaturesByCallId.has(id) && signaturesByCallId.get(id) !== thinking?.signature,
    );
    if (call && index > lastPromptIndex)
      throw new RequestError(
        'missingThinking',
        { id: call.id },
        `The tool call ${call.id} was sent without the thinking block or reasoning item that preceded it.`,
      );
  }
}
