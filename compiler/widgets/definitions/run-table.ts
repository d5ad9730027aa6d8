import { summarizeRun } from '#machines/playback/run-summary.ts';
import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createListSchema, runNameSchema } from '../prop-schemas.ts';
import { simulateFiniteRun } from '../run-lookup.ts';

export const runTableWidget = defineWidget({
  name: 'RunTable',
  propsSchema: createObjectSchema({ runs: createListSchema(runNameSchema) }),
  loadData(props, context) {
    const simulatedRuns = props.runs.map((name) => simulateFiniteRun(name, context));
    if (!simulatedRuns.every((simulated) => simulated !== undefined)) return undefined;
    return {
      rows: simulatedRuns.map(({ run, playback }) => ({ name: run.title, summary: summarizeRun(playback) })),
    };
  },
});
