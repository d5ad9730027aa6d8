import { createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const sideBySideWidget = defineWidget({
  name: 'SideBySide',
  propsSchema: createObjectSchema({}),
  hasChildren: true,
  compileData: () => ({}),
});
