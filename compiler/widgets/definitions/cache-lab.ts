import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { compactionProps, simulateLabRun } from '../cost-labs.ts';
import { defineWidget } from '../definition.ts';
import { runNameSchema } from '../prop-schemas.ts';

export const cacheLabWidget = defineWidget({
  name: 'CacheLab',
  propsSchema: createObjectSchema({ run: runNameSchema, ...compactionProps }),
  minutes: 3,
  loadData({ run: name, keep, summary }, context) {
    const run = simulateLabRun(name, context)?.run;
    return run && { run, keepRecentTokens: keep, summaryTokens: summary };
  },
});
