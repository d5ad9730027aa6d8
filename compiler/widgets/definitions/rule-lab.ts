import { compareRulePlacements } from '#machines/cost/rule-placement.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { compactionProps, MAX_LAB_TURN_COUNT, simulateAuthoredPiRun } from '../cost-labs.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';

export const ruleLabWidget = defineWidget({
  name: 'RuleLab',
  propsSchema: createObjectSchema({
    run: runNameSchema,
    rule: createTextSchema(),
    description: createTextSchema(),
    compact: createCountSchema(MAX_LAB_TURN_COUNT),
    ...compactionProps,
  }),
  minutes: 2,
  loadData({ run: name, rule, description, compact, keep, summary }, context) {
    const run = simulateAuthoredPiRun(name, context)?.run;
    if (!run) return undefined;
    const scenario = {
      rule,
      skillDescription: description,
      compaction: { turnNumber: compact, keepRecentTokens: keep, summaryTokens: summary },
    };
    const outcomes = compareRulePlacements(run, { ...scenario, isRuleSummarized: false });
    if (outcomes.some(({ compactedTurnNumber }) => compactedTurnNumber === undefined))
      return reportError(
        context,
        `Run "${name}" has nothing to compact before turn ${compact}.`,
        `Set "compact" to a turn from 2 to ${run.turns.length} that follows more than "keep" (${keep}) tokens of messages.`,
      );
    const summarizedOutcomes = compareRulePlacements(run, { ...scenario, isRuleSummarized: true });
    return { rule, outcomes, summarizedOutcomes };
  },
});
