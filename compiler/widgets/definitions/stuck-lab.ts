import { labStrings } from '#lib/i18n/labs.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import { createLimitedPlayback } from '#machines/playback/limits.ts';
import { classifyStuckRun, getDiagnosisId, STUCK_KINDS } from '#machines/trace/stuck.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, createListSchema, idSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError, resolveAgentRun } from '../run-lookup.ts';
import { describeChoiceQuestion } from '../task-details.ts';

export const stuckLabWidget = defineWidget({
  name: 'StuckLab',
  propsSchema: createObjectSchema({
    id: idSchema,
    runs: createListSchema(runNameSchema),
    steps: createCountSchema(500).default(12),
    seconds: createCountSchema(600).default(30),
    tokens: createCountSchema(1_000_000).default(3000),
  }),
  minutes: 3,
  storedState: 'attempt',
  loadData({ runs, steps, seconds, tokens }, context) {
    const cases = [...new Set(runs)].map((name) => {
      const run = resolveAgentRun(name, context);
      if (!run) return undefined;
      if (!run.repeat)
        return reportError(context, `Run "${name}" ends, so it is not stuck.`, 'Give it a "repeat".');
      return {
        run,
        kind: classifyStuckRun(createLimitedPlayback(run).extendThrough(run.turns.length).trace),
      };
    });
    return cases.every((stuckCase) => stuckCase !== undefined)
      ? { cases, steps, seconds, tokens }
      : undefined;
  },
  listTasks: ({ cases }, id) =>
    cases.map(({ run, kind }) => ({
      kind: 'answer',
      id: getDiagnosisId(id, run.name, kind),
      anchor: id,
      label: run.title,
    })),
  describeTask({ cases }, { anchor, id, label }, locale) {
    const t = createTranslator(labStrings, locale);
    const stuckCase = cases.find(({ run, kind }) => getDiagnosisId(anchor, run.name, kind) === id);
    if (!stuckCase) return undefined;
    const choices = STUCK_KINDS.map((kind) => t(kind));
    return {
      ...describeChoiceQuestion(choices, [STUCK_KINDS.indexOf(stuckCase.kind)]),
      label: `${t('whichKind')} (${label})`,
    };
  },
});
