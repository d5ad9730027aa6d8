import type { Trace } from '#machines/trace/trace.ts';
import type { Usage } from '#machines/types/events.ts';

/** Typical prices, relative to that of an uncached input token. */
export const CACHE_READ_PRICE = 0.1;
const OUTPUT_PRICE = 5;

/** Splits the input by price. Cache writes count as uncached. */
export function splitTokens({ inputTokens = 0, cacheReadTokens = 0, outputTokens = 0 }: Partial<Usage>) {
  const cachedTokens = Math.min(cacheReadTokens, inputTokens);
  return { uncachedTokens: inputTokens - cachedTokens, cachedTokens, outputTokens };
}

export type TokenSplit = ReturnType<typeof splitTokens>;

export const estimateRelativeCost = ({ uncachedTokens, cachedTokens, outputTokens }: TokenSplit) =>
  uncachedTokens + CACHE_READ_PRICE * cachedTokens + OUTPUT_PRICE * outputTokens;

/** Sorts by recorded cost if every item has one, and otherwise by the typical prices of the tokens. */
export function rankByCost<Item extends TokenSplit & { cost?: number }>(items: Item[]) {
  const isEstimate = !items.every(({ cost }) => cost);
  const getCost = (item: Item) => (isEstimate ? estimateRelativeCost(item) : (item.cost ?? 0));
  return { isEstimate, items: items.toSorted((a, b) => getCost(b) - getCost(a)) };
}

export function getMostExpensiveTurns({ turns }: Trace) {
  const { isEstimate, items } = rankByCost(
    turns.flatMap((turn) => {
      const usage = turn.response?.usage;
      return usage?.inputTokens ? { turn, cost: usage.cost, ...splitTokens(usage) } : [];
    }),
  );
  return { isEstimate, items: items.slice(0, 3) };
}
