const HIT_RATE = 'The cache hit rate is {actual}%, and the goal is {expected}%.';

export const thinkingFailures = {
  'thinking.rejected': 'Request {number} was rejected with 400. {reason}',
  'thinking.noSystem':
    'The system prompt of request {number} does not contain the system message {expected}.',
  'thinking.wrongContent':
    'Request {number} differs from the transcript. The model should read {expected}, but it reads {actual}.',
  'thinking.wrongTool':
    'Request {number} does not define the tool {name} with its description and its JSON Schema.',
  'thinking.strict':
    'In request {number}, a tool does not have strict set to false. Strict mode would make every optional parameter required.',
  'thinking.rebuiltOutput':
    'Request {number} does not contain an assistant message’s output as the API returned it. Send the whole list unchanged, because a rebuilt response loses fields and can change their order.',
  'thinking.toolsChanged': `${HIT_RATE} The list of tools differs between your requests. It starts the prefix, so send the tools in the same order every time.`,
  'thinking.systemChanged': `${HIT_RATE} The system prompt differs between your requests, so nothing after it can be read from the cache.`,
  'thinking.messagesHitRate': `${HIT_RATE} Messages caches only up to a cache_control breakpoint, so put one at the end of each request.`,
  'thinking.responsesHitRate': `${HIT_RATE} The input of each request must start with the input of the previous one.`,
};
