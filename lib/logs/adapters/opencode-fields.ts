import type { ModelResponse, Usage } from '#machines/types/events.ts';
import { isObject } from '../../json.ts';
import { asNonNegativeNumber, asObject, extractText, type Json } from '../entry.ts';
import { asCount, joinParts, parseDataUrl } from './entry-list.ts';

export const filterParts = (parts: Json[], type: string) => parts.filter((part) => part.type === type);
export const joinTexts = (parts: Json[]) => joinParts(parts.map(({ text }) => extractText(text))).text;
export const parseFilePart = ({ url, filename }: Json) =>
  extractText(url).startsWith('data:') ? parseDataUrl(url) : `[${extractText(filename) || 'file'}]`;

/** Older versions include reasoning in `output`. Newer ones do not, which version 1 shows in `total`. */
export function parseUsage({ tokens, cost }: Json, isVersion2 = false): Usage | undefined {
  if (!isObject(tokens)) return undefined;
  const { read, write } = asObject(tokens.cache);
  const inputTokens = asCount(tokens.input) + asCount(read) + asCount(write);
  const [output, reasoningTokens] = [asCount(tokens.output), asCount(tokens.reasoning)];
  if (inputTokens + output === 0) return undefined;
  const isReasoningSeparate =
    isVersion2 || reasoningTokens > output || tokens.total === inputTokens + output + reasoningTokens;
  return {
    inputTokens,
    cacheReadTokens: asNonNegativeNumber(read),
    cacheWriteTokens: asNonNegativeNumber(write),
    outputTokens: output + (isReasoningSeparate ? reasoningTokens : 0),
    reasoningTokens,
    // OpenCode writes 0 when it has no price, as under a subscription.
    cost: asNonNegativeNumber(cost) || undefined,
  };
}

export function parseEnding({ error, finish }: Json): Pick<ModelResponse, 'stopReason' | 'error'> {
  if (!isObject(error)) return { stopReason: finish === 'length' ? 'length' : 'stop' };
  if (error.name === 'MessageAbortedError' || error.type === 'aborted') return { stopReason: 'aborted' };
  return {
    stopReason: 'error',
    error: extractText(asObject(error.data).message ?? error.message ?? error.name),
  };
}
