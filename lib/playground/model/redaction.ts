const REDACTED = '[redacted]';
/** These keys are placeholders for a local server, which a model may write as ordinary words. */
const PLACEHOLDER_PATTERN = /^(.{0,5}|ollama|lm-studio|not-needed)$/;

export const redactKey = (text: string, apiKey: string) =>
  PLACEHOLDER_PATTERN.test(apiKey) ? text : text.replaceAll(apiKey, REDACTED);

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
