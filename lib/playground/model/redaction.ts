const REDACTED = '[redacted]';
/** A shorter key is a local server's placeholder, such as `ollama`, which a model may write as a word. */
const MIN_SECRET_LENGTH = 8;

export const redactKey = (text: string, apiKey: string) =>
  apiKey.length < MIN_SECRET_LENGTH ? text : text.replaceAll(apiKey, REDACTED);

/** Passes redacted fragments to `onFragment`. It buffers a suffix that could be the start of `apiKey`. */
export function createStreamRedactor(apiKey: string, onFragment?: (fragment: string) => void) {
  let buffer = '';
  function emitText(length: number) {
    if (length > 0) onFragment?.(buffer.slice(0, length));
    buffer = buffer.slice(length);
  }
  return {
    write(fragment: string) {
      buffer = redactKey(buffer + fragment, apiKey);
      let length = Math.max(0, buffer.length - apiKey.length);
      while (!apiKey.startsWith(buffer.slice(length))) length++;
      emitText(length);
    },
    flush: () => emitText(buffer.length),
  };
}
