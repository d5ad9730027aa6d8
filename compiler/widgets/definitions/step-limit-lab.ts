import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema } from '../prop-schemas.ts';
import { resolveTaskRuns } from '../run-lookup.ts';

export const stepLimitLabWidget = defineWidget({
  name: 'StepLimitLab',
  propsSchema: createObjectSchema({ tasks: createTextSchema(), max: createCountSchema(50).default(6) }),
  minutes: 2,
  loadData({ tasks, max }, context) {
    const runs = resolveTaskRuns(tasks, context);
    return runs && { runs, max };
  },
});
