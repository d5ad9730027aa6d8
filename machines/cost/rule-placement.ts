import { getAgentDefinition } from '../simulation/agents.ts';
import { countTokens } from '../trace/token-counter.ts';
import {
  DEFAULT_MODEL_DURATION_MS,
  DEFAULT_TOOL_DURATION_MS,
  type RunScript,
  type ScriptedTurn,
} from '../types/run-script.ts';
import { sumInputTokens } from './prefix-cache.ts';
import { listModelRequests } from './requests.ts';
import { simulateVariant, type CompactionSizes } from './run-variant.ts';

/** The measured sizes of the text that Pi 1.12.0's system prompt has around one context file and one skill. */
const CONTEXT_FILE_WRAPPER_CHARACTER_COUNT = 141;
const SKILL_WRAPPER_CHARACTER_COUNT = 420;

const SKILL_NAME = 'project-rule';
const SKILL_PATH = `.agents/skills/${SKILL_NAME}/SKILL.md`;

const RULE_PLACEMENTS = ['contextFile', 'skill', 'unreadSkill', 'message'] as const;
export type RulePlacement = (typeof RULE_PLACEMENTS)[number];

export interface RuleScenario {
  rule: string;
  skillDescription: string;
  /** `turnNumber` counts the turns of the original run. */
  compaction: CompactionSizes & { turnNumber: number };
  /** Whether the summary repeats the rule if it replaces the message that contains it. */
  isRuleSummarized: boolean;
}

/** The part of a request that contains the rule. */
type RuleLocation = 'systemPrompt' | 'transcript' | 'summary' | 'absent';

export interface RuleOutcome {
  placement: RulePlacement;
  /** Both are differences from the run without the rule. */
  addedSystemPromptTokens: number;
  addedInputTokens: number;
  requests: { inputTokens: number; location: RuleLocation }[];
  /** The 1-based turn that follows the compaction, or `undefined` if there was nothing to compact. */
  compactedTurnNumber?: number;
}

interface PlacedRule {
  run: RunScript;
  addedCharacterCount: number;
  /** The transcript index of the message that contains the rule, if one does. */
  messageIndex?: number;
}

function placeRule(run: RunScript, placement: RulePlacement, scenario: RuleScenario): PlacedRule {
  const { rule, skillDescription } = scenario;
  const skillEntryLength =
    SKILL_WRAPPER_CHARACTER_COUNT + SKILL_NAME.length + skillDescription.length + SKILL_PATH.length;
  switch (placement) {
    case 'contextFile':
      return { run, addedCharacterCount: CONTEXT_FILE_WRAPPER_CHARACTER_COUNT + `AGENTS.md${rule}`.length };
    case 'message':
      return { run: { ...run, prompt: `${run.prompt}\n\n${rule}` }, addedCharacterCount: 0, messageIndex: 0 };
    case 'unreadSkill':
      return { run, addedCharacterCount: skillEntryLength };
    case 'skill': {
      const skillFile = `---\nname: ${SKILL_NAME}\ndescription: ${skillDescription}\n---\n\n${rule}\n`;
      const readTurn: ScriptedTurn = {
        durationMs: DEFAULT_MODEL_DURATION_MS,
        calls: [{ tool: 'read', args: { path: SKILL_PATH }, durationMs: DEFAULT_TOOL_DURATION_MS.read }],
      };
      return {
        run: { ...run, files: { ...run.files, [SKILL_PATH]: skillFile }, turns: [readTurn, ...run.turns] },
        addedCharacterCount: skillEntryLength,
        // The prompt and the response precede the result of `readTurn`.
        messageIndex: 2,
      };
    }
  }
}

function simulatePlacement(baseRun: RunScript, placement: RulePlacement, scenario: RuleScenario) {
  const { run, addedCharacterCount, messageIndex } = placeRule(baseRun, placement, scenario);
  const turnNumber = scenario.compaction.turnNumber + run.turns.length - baseRun.turns.length;
  const simulateWithSummary = (summaryTokens: number) =>
    simulateVariant(run, getAgentDefinition(run), {
      addedCharacterCount,
      compaction: { ...scenario.compaction, turnNumber, summaryTokens },
    });
  const { summaryTokens } = scenario.compaction;
  let simulation = simulateWithSummary(summaryTokens);
  const isReplaced = (messageIndex ?? Infinity) < (simulation.trace.compaction?.firstKeptIndex ?? 0);
  if (isReplaced && scenario.isRuleSummarized)
    simulation = simulateWithSummary(summaryTokens + countTokens(scenario.rule));

  const requests = simulation.trace.turns.map((turn) => {
    let location: RuleLocation = 'transcript';
    if (placement === 'contextFile') location = 'systemPrompt';
    else if ((messageIndex ?? Infinity) >= turn.messageCount) location = 'absent';
    else if (isReplaced && turn.compaction) location = scenario.isRuleSummarized ? 'summary' : 'absent';
    return { inputTokens: simulation.tokenCounter.getInputTokens(turn), location };
  });
  return { simulation, requests };
}

/** Simulates `run` with the rule in each placement. `scenario.compaction` replaces the run's own compaction. */
export function compareRulePlacements(run: RunScript, scenario: RuleScenario): RuleOutcome[] {
  const baseRun = { ...run, compaction: undefined };
  const baseline = simulateVariant(baseRun, getAgentDefinition(baseRun), { compaction: scenario.compaction });
  const baselineTokens = sumInputTokens(listModelRequests(baseline));
  return RULE_PLACEMENTS.map((placement) => {
    const { simulation, requests } = simulatePlacement(baseRun, placement, scenario);
    return {
      placement,
      addedSystemPromptTokens:
        simulation.tokenCounter.systemPromptTokens - baseline.tokenCounter.systemPromptTokens,
      addedInputTokens: sumInputTokens(listModelRequests(simulation)) - baselineTokens,
      requests,
      compactedTurnNumber: simulation.trace.turns.find(({ compaction }) => compaction)?.number,
    };
  });
}
