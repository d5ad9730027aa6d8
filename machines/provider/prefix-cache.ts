import { countMessageTokens, countToolTokens } from './tokens.ts';
import type { ProviderRequest, Usage } from './types.ts';

export const DEFAULT_MIN_CACHED_TOKENS = 1024;

interface TrieNode {
  children: Map<string, TrieNode>;
  isCached: boolean;
}

const createNode = (): TrieNode => ({ children: new Map(), isCached: false });

/** Caches request prefixes, which consist of the model, the tools and whole messages. Entries never expire. */
export class PrefixCache {
  readonly #root = createNode();
  readonly #minTokens: number;

  constructor(minTokens = DEFAULT_MIN_CACHED_TOKENS) {
    this.#minTokens = minTokens;
  }

  /** Reads the longest cached prefix of `request`, and caches the prefix at each of its breakpoints. */
  processRequest({
    model,
    tools,
    messages,
    cacheBreakpoints,
  }: ProviderRequest): Pick<Usage, 'cacheReadTokens' | 'cacheWriteTokens'> {
    const isAutomatic = cacheBreakpoints === 'automatic';
    const segments = [
      { key: JSON.stringify([model, tools]), tokenCount: countToolTokens(tools) },
      ...messages.map((message) => ({
        key: JSON.stringify(message),
        tokenCount: countMessageTokens(message),
      })),
    ].slice(0, isAutomatic ? undefined : Math.max(-1, ...cacheBreakpoints) + 1);
    let node = this.#root;
    let [prefixTokens, cacheReadTokens, cachedTokens] = [0, 0, 0];
    for (const [index, { key, tokenCount }] of segments.entries()) {
      const child = node.children.get(key) ?? createNode();
      node.children.set(key, child);
      node = child;
      prefixTokens += tokenCount;
      if (node.isCached) cacheReadTokens = prefixTokens;
      node.isCached ||= prefixTokens >= this.#minTokens && (isAutomatic || cacheBreakpoints.includes(index));
      if (node.isCached) cachedTokens = prefixTokens;
    }
    return { cacheReadTokens, cacheWriteTokens: cachedTokens - cacheReadTokens };
  }
}
