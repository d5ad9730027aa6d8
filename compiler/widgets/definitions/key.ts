import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const keyWidget = defineWidget({
  name: 'Key',
  propsSchema: createObjectSchema({}),
  isInline: true,
  hasChildren: true,
  compileData: () => ({}),
});
