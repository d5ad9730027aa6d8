import { sumBy, type ModelRequest } from './requests.ts';

/** Anthropic's default time to live. Each request resets it. */
const CACHE_TTL_MS = 5 * 60_000;

/** In dollars per million tokens. */
export interface Prices {
  input: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}

export const EXAMPLE_PRICES: Prices = { input: 3, cacheWrite: 3.75, cacheRead: 0.3, output: 15 };

export interface CachedRequest extends ModelRequest {
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

/**
 * Splits each request's input into tokens read from and written to a cache that starts empty. `isInvalidated` is true
 * for a request whose model or system prompt differs from that of the previous request.
 */
export function applyPrefixCache(
  requests: readonly ModelRequest[],
  isInvalidated: (requestIndex: number) => boolean = () => false,
): CachedRequest[] {
  return requests.map((request, requestIndex) => {
    const ageMs = request.timeMs - (requests[requestIndex - 1]?.timeMs ?? -Infinity);
    const isMiss = ageMs >= CACHE_TTL_MS || isInvalidated(requestIndex);
    const cacheReadTokens = isMiss ? 0 : request.sharedPrefixTokens;
    return { ...request, cacheReadTokens, cacheWriteTokens: request.inputTokens - cacheReadTokens };
  });
}

/** Sums the input tokens of `requests` and of their summarization requests. */
export const sumInputTokens = (requests: readonly ModelRequest[]) =>
  sumBy(requests, ({ inputTokens, summarization }) => inputTokens + (summarization?.inputTokens ?? 0));

/** Returns the cost in dollars. A summarization request neither reads nor writes the cache. */
export function computeCost(requests: readonly CachedRequest[], prices: Prices): number {
  const microdollars = sumBy(
    requests,
    ({ cacheReadTokens, cacheWriteTokens, outputTokens, summarization }) =>
      cacheReadTokens * prices.cacheRead +
      cacheWriteTokens * prices.cacheWrite +
      (summarization?.inputTokens ?? 0) * prices.input +
      (outputTokens + (summarization?.outputTokens ?? 0)) * prices.output,
  );
  return microdollars / 1e6;
}

/** Returns the cost in dollars if every input token is billed at `prices.input`. */
export const computeUncachedCost = (requests: readonly CachedRequest[], prices: Prices) =>
  computeCost(requests, { ...prices, cacheRead: prices.input, cacheWrite: prices.input });
