import { getAgentDefinition } from '../simulation/agents.ts';
import { DEFAULT_MODEL_DURATION_MS, type RunScript, type ScriptedTurn } from '../types/run-script.ts';
import type { Tool } from '../types/tool.ts';
import { applyPrefixCache, type CachedRequest } from './prefix-cache.ts';
import { listModelRequests } from './requests.ts';
import { simulateVariant } from './run-variant.ts';

/** The measured size of the tool's name, description and schema in Pi 1.12.0's example extension. */
const SUBAGENT_SCHEMA_CHARACTER_COUNT = 1767;

export interface SubagentComparison {
  task: string;
  report: string;
  /** The number of turns that follow the delegated work. It is the same with and without the subagent. */
  remainingTurnCount: number;
  directRequests: CachedRequest[];
  parentRequests: CachedRequest[];
  subagentRequests: CachedRequest[];
}

/**
 * Simulates `run` as it is, and with its first `replacedTurnCount` turns replaced by one tool call that runs
 * `subagentRun` and returns its final text. Each agent has its own cache.
 */
export function compareSubagent(
  run: RunScript,
  subagentRun: RunScript,
  replacedTurnCount: number,
): SubagentComparison {
  const subagent = simulateVariant(subagentRun, getAgentDefinition(subagentRun));
  const task = subagentRun.prompt;
  const report = subagent.trace.turns.at(-1)?.response?.text ?? '';
  const subagentTool: Tool = {
    category: 'other',
    parameters: { task: 'string' },
    execute: () => ({ text: report, isError: false }),
  };
  const delegationTurn: ScriptedTurn = {
    durationMs: DEFAULT_MODEL_DURATION_MS,
    calls: [{ tool: 'subagent', args: { task }, durationMs: subagent.trace.events.at(-1)?.timeMs ?? 0 }],
  };
  const remainingTurns = run.turns.slice(replacedTurnCount);
  const parent = simulateVariant(
    { ...run, turns: [delegationTurn, ...remainingTurns] },
    getAgentDefinition(run),
    { addedCharacterCount: SUBAGENT_SCHEMA_CHARACTER_COUNT, addedTools: { subagent: subagentTool } },
  );
  return {
    task,
    report,
    remainingTurnCount: remainingTurns.length,
    directRequests: applyPrefixCache(listModelRequests(simulateVariant(run, getAgentDefinition(run)))),
    parentRequests: applyPrefixCache(listModelRequests(parent)),
    subagentRequests: applyPrefixCache(listModelRequests(subagent)),
  };
}
