import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createListSchema } from '../prop-schemas.ts';

export const calculatorWidget = defineWidget({
  name: 'Calculator',
  storedState: 'input',
  propsSchema: createObjectSchema({ examples: createListSchema(createTextSchema()).default(['2 + 2']) }),
  compileData: ({ examples }) => ({ examples }),
});
