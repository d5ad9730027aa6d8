import type { Thinking } from './types.ts';

/** The signature is the FNV-1a hash of `text`. It detects an accidental change, and is not a secret. */
export function signThinking(text: string): Thinking {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return { text, signature: (hash >>> 0).toString(16).padStart(8, '0') };
}
