import { defineStringTable } from './translator.ts';

/** The keys are the values of `ModelErrorKind`. */
export const modelErrorStrings = defineStringTable('modelErrors', {
  invalidAddress:
    'Enter the server’s address as a URL without a password, such as http://127.0.0.1:11434/v1.',
  insecureAddress: 'This page uses plain HTTP only for 127.0.0.1 and localhost, so enter an https address.',
  missingModel: 'Enter the name of a model that {origin} serves.',
  missingKey: '{origin} requires a key, so enter one.',
  invalidKey: 'The key contains a space or a character that a header cannot carry, so paste it again.',
  rejectedKey: '{origin} rejected the key. Check that it is complete, current and for this service.',
  unreachable:
    'The browser got no readable response from {origin}. Check the address, that the server is running, and that it allows this site through CORS (OLLAMA_ORIGINS for Ollama, --cors for LM Studio).',
  redirect: '{origin} answered with a redirect, which this page does not follow. Enter the final address.',
  rateLimit: '{origin} reports a rate limit. Wait, then try again.',
  quota: '{origin} reports that the account has no credit left. Add credit, or choose another service.',
  droppedStream: 'The stream from {origin} ended before the response was complete. Try again.',
  noToolSupport:
    '{origin} does not accept tools for {model} through this API. Choose a model with tool support, or another API.',
  notFound: '{origin} has no such model or endpoint. Check the model’s name, the address and the API.',
  overflow: 'The conversation no longer fits the context window of {model}. Start a new session.',
  server: '{origin} reported an error of its own. Wait, then try again.',
  rejectedRequest: '{origin} rejected the request with status {status}. Check the model and the API.',
});
