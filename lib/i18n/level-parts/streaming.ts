export const streamingFailures = {
  'streaming.noReply':
    'The stream was complete, but your function returned {actual}. Return content, tool_calls, finish_reason and usage.',
  'streaming.wrongField': 'In your reply, {field} should be {expected}, but it is {actual}.',
  'streaming.wrongCallCount':
    'The number of tool calls should be {expected}, but it is {actual}. Fragments with the same index belong to one tool call.',
  'streaming.wrongHeader':
    'In your reply, {field} should be {expected}, but it is {actual}. Only the first fragment of a tool call has its id, type and name.',
  'streaming.wrongArguments':
    'In your reply, {field} should be {expected}, but it is {actual}. Concatenate the fragments that have the same index, including the first, and do not parse the result.',
  'streaming.wrongUsage':
    'In your reply, {field} should be {expected}, but it is {actual}. Usage can arrive with the finish reason, or in a later chunk that has no choices.',
  'streaming.usageChunk':
    'Line {line} failed: {error}. The last chunk that your code read was the usage chunk, whose list of choices is empty.',
  'streaming.textNotShown':
    'The stream has sent {expected}, but the user has seen {actual}. Pass each text fragment to the callback once, before you read the next chunk.',
  'streaming.notText':
    'The text callback received {actual}, which is not a string. Some chunks have no content.',
  'streaming.resetIgnored':
    'The connection was reset inside a tool call, but your function returned a reply. Let the exception propagate, so that no tool call of that response runs.',
  'streaming.endIgnored':
    'The stream ended inside a tool call, but your function returned a reply. A response is complete only if a chunk has a finish reason.',
  'streaming.abortIgnored':
    'The user aborted, but your function returned a reply. Discard the partial response, so that no tool call of it runs.',
  'streaming.readAfterAbort':
    'The user aborted, but your code kept reading. Check for an abort at every chunk.',
  'streaming.notClosed':
    'The user aborted, but the stream is still open, so the provider can keep generating tokens. Close it before you return.',
};
