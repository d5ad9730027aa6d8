import { createEnumSchema, createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { modeSchema, runNameSchema } from '../prop-schemas.ts';
import { simulateFiniteRun } from '../run-lookup.ts';
import { formatMetric, METRICS } from '../run-metrics.ts';

export const statWidget = defineWidget({
  name: 'Stat',
  propsSchema: createObjectSchema({ run: runNameSchema, of: createEnumSchema(METRICS), mode: modeSchema }),
  isInline: true,
  loadData({ run, of: metric, mode }, context) {
    const playback = simulateFiniteRun(run, context, mode)?.playback;
    return playback && { text: formatMetric(metric, playback, context) };
  },
});
