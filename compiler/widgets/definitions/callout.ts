import { CALLOUT_TYPES } from '#lib/widget-data.ts';
import { createEnumSchema, createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const calloutWidget = defineWidget({
  name: 'Callout',
  propsSchema: createObjectSchema({
    type: createEnumSchema(CALLOUT_TYPES).default('note'),
    title: createTextSchema().optional(),
  }),
  hasChildren: true,
  compileData: ({ type, title }) => ({ type, title }),
});
