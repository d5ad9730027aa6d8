import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema, runNameSchema } from '../prop-schemas.ts';
import { resolveAgentRun } from '../run-lookup.ts';

export const costLabWidget = defineWidget({
  name: 'CostLab',
  propsSchema: createObjectSchema({
    finishing: runNameSchema,
    stuck: runNameSchema,
    limit: createCountSchema(200).default(8),
    max: createCountSchema(200).default(20),
  }),
  minutes: 1.5,
  loadData(props, context) {
    const finishing = resolveAgentRun(props.finishing, context);
    const stuck = resolveAgentRun(props.stuck, context);
    return finishing && stuck && { finishing, stuck, limit: props.limit, max: props.max };
  },
});
