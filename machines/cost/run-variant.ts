import type { AgentDefinition } from '../simulation/environment.ts';
import { simulateRun } from '../simulation/simulate.ts';
import type { RunScript } from '../types/run-script.ts';
import type { Tool } from '../types/tool.ts';

export interface CompactionSizes {
  keepRecentTokens: number;
  summaryTokens: number;
}

export interface RunVariant {
  /** The length of the text that is added to the system prompt and the tool schemas. */
  addedCharacterCount?: number;
  addedTools?: Record<string, Tool>;
  /** Compacts before the 1-based `turnNumber`, unless no message is older than the last `keepRecentTokens`. */
  compaction?: CompactionSizes & { turnNumber: number };
}

/** Only the size of a forced compaction's summary is used. */
const createPlaceholderSummary = (tokenCount: number) => 'text'.repeat(tokenCount);

/** Simulates a finite `run` to its end, with the changes of `variant` applied to `baseAgent`. */
export function simulateVariant(run: RunScript, baseAgent: AgentDefinition, variant: RunVariant = {}) {
  const { addedCharacterCount = 0, addedTools = {}, compaction } = variant;
  const agent: AgentDefinition = {
    getTools: () => new Map([...baseAgent.getTools(run), ...Object.entries(addedTools)]),
    getSystemPrompt: (_run, options) => ({
      characterCount: baseAgent.getSystemPrompt(run, options).characterCount + addedCharacterCount,
    }),
    adaptEnvironment(environment, _run, options, history) {
      const baseEnvironment = baseAgent.adaptEnvironment?.(environment, run, options, history) ?? environment;
      return {
        ...baseEnvironment,
        afterTurn(turnNumber) {
          const decision = baseEnvironment.afterTurn?.(turnNumber);
          if (turnNumber + 1 !== compaction?.turnNumber) return decision;
          const firstKeptIndex = history.tokenCounter.findCompactionBoundary(compaction.keepRecentTokens);
          if (firstKeptIndex === undefined) return decision;
          const summary = createPlaceholderSummary(compaction.summaryTokens);
          return { ...decision, compaction: { firstKeptIndex, summary } };
        },
      };
    },
  };
  const { trace, tokenCounter, events } = simulateRun(run, agent, { mode: 'parallel' });
  while (!events.next().done);
  return { trace, tokenCounter };
}
