import { filterRunsByVariant, listSettingValues } from '#machines/playback/variants.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, createListSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError, resolveAgentRun } from '../run-lookup.ts';

export const variantLabWidget = defineWidget({
  name: 'VariantLab',
  propsSchema: createObjectSchema({
    runs: createListSchema(runNameSchema),
    limit: createCountSchema(200).default(8),
  }),
  minutes: 2,
  loadData({ runs: runNames, limit }, context) {
    const runs = [...new Set(runNames)].map((name) => resolveAgentRun(name, context));
    if (!runs.every((run) => run !== undefined)) return undefined;
    const incompleteRun = runs.find((run) => run.noResultText === undefined);
    if (incompleteRun)
      return reportError(
        context,
        `Run "${incompleteRun.name}" has no "noResult".`,
        'Set it to the text that search returns when no fact matches.',
      );
    for (const noResultText of listSettingValues(runs, 'noResultText'))
      for (const extraInstruction of listSettingValues(runs, 'extraInstruction')) {
        const runCount = filterRunsByVariant(runs, { noResultText, extraInstruction }).length;
        if (runCount === 1) continue;
        const instruction = extraInstruction ? `instruction "${extraInstruction}"` : 'no instruction';
        return reportError(
          context,
          `${runCount} runs have noResult "${noResultText}" and ${instruction}.`,
          'List exactly one run for each combination of "noResult" and "instruction".',
        );
      }
    return { runs, limit };
  },
});
