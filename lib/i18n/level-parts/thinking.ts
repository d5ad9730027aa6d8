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
  'thinking.messagesHitRate':
    'The cache hit rate is {actual}%, and the goal is {expected}%. Messages caches only up to a cache_control breakpoint, so the transcript must end with one. The tools and the system prompt must also be identical in every request, in the same order.',
  'thinking.responsesHitRate':
    'The cache hit rate is {actual}%, and the goal is {expected}%. Each request must start with the previous one, so the tools and the system prompt must be identical in every request, in the same order.',
};
