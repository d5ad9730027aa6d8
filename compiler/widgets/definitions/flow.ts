import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createListSchema } from '../prop-schemas.ts';

export const flowWidget = defineWidget({
  name: 'Flow',
  propsSchema: createObjectSchema({
    title: createTextSchema(),
    steps: createListSchema(createTextSchema()),
    mark: createTextSchema().optional(),
    back: createTextSchema().optional(),
  }),
  compileData: ({ title, steps, mark, back }) => ({ title, steps, highlightedStep: mark, loopLabel: back }),
});
