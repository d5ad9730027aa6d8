import type { Trace } from '#machines/trace/trace.ts';
import type { Coverage } from './coverage.ts';
import { createSentence, toPercent, type LogFinding } from './finding.ts';
import type { TokenAttribution } from './token-attribution.ts';
import { CACHE_READ_PRICE, splitTokens } from './token-cost.ts';

/** The size of each agent's first request with no context file, skill or MCP server, in its largest recorded mode. */
export const BUILT_IN_TOKENS_BY_AGENT = new Map([
  ['Pi', 1300],
  ['Claude Code', 21_500],
  ['Codex CLI', 13_300],
  ['Gemini CLI', 12_000],
  ['OpenCode', 5400],
]);
/** The built-in size varies with the version, the model and the tokenizer, so only what exceeds this multiple counts. */
const BUILT_IN_MARGIN = 2;
const MIN_EXCESS_TOKENS = 10_000;
const MIN_EXCESS_COST_FRACTION = 0.15;

export interface SessionSummary {
  agentName: string;
  /** The `estimateRelativeCost` of the whole session, with its subagents. */
  relativeCost: number;
}

/** Reports the cost of the part of the system prompt that is not built in, because a user can remove only that part. */
export function findLargeSystemPrompt(
  { turns }: Trace,
  { systemPromptTokens, tokensBySource }: TokenAttribution,
  totalTokens: number,
  { notices, hasUnrecognizedRecord }: Coverage,
  { agentName, relativeCost }: SessionSummary,
): LogFinding | undefined {
  const builtInTokens = BUILT_IN_TOKENS_BY_AGENT.get(agentName);
  const turn = turns.find(({ response }) => response?.usage?.inputTokens);
  if (!turn || !builtInTokens || notices.length > 0 || hasUnrecognizedRecord(0, turn.number - 1))
    return undefined;
  const allowedTokens = BUILT_IN_MARGIN * builtInTokens;
  const excessTokens = systemPromptTokens - allowedTokens;
  const values = { recorded: turn.response?.usage?.inputTokens ?? 0, tokens: systemPromptTokens };
  // With long first messages, the excess may be an error in the estimate of their size.
  if (excessTokens < Math.max(MIN_EXCESS_TOKENS, values.recorded - systemPromptTokens)) return undefined;
  let excessCost = 0;
  for (const { response } of turns) {
    if (!response?.usage?.inputTokens) continue;
    // A later request that is much smaller than the estimate disproves it.
    if (response.usage.inputTokens < allowedTokens + excessTokens / 2) return undefined;
    const sentTokens = Math.min(excessTokens, response.usage.inputTokens - allowedTokens);
    // The cache holds a prefix of the request, which begins with the built-in part.
    const { cachedTokens } = splitTokens(response.usage);
    const cachedExcessTokens = Math.min(sentTokens, Math.max(0, cachedTokens - allowedTokens));
    excessCost += sentTokens - (1 - CACHE_READ_PRICE) * cachedExcessTokens;
  }
  if (excessCost < MIN_EXCESS_COST_FRACTION * relativeCost) return undefined;
  const percent = toPercent(excessCost, relativeCost);
  return {
    kind: 'largeSystemPrompt',
    weight: excessCost / relativeCost,
    isEstimate: true,
    summary: createSentence('largeSystemPrompt', {
      percent: toPercent(tokensBySource.systemPrompt, totalTokens),
    }),
    evidence: [
      {
        turn: turn.number,
        eventIndex: turn.responded?.index ?? 0,
        sentences: [
          createSentence('firstRequest', values),
          createSentence('excessPromptCost', { agentName, builtInTokens, allowedTokens, percent }),
        ],
      },
    ],
  };
}
