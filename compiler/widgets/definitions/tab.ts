import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const tabWidget = defineWidget({
  name: 'Tab',
  propsSchema: createObjectSchema({ label: createTextSchema() }),
  hasChildren: true,
  requiredParent: 'Tabs',
  compileData: () => ({}),
});
