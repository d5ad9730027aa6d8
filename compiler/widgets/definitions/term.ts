import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const termWidget = defineWidget({
  name: 'Term',
  propsSchema: createObjectSchema({ of: createTextSchema().optional() }),
  isInline: true,
  hasChildren: true,
  loadData(props, { resources, location, text }) {
    const entry = resources.getGlossary().resolveTerm(props.of ?? text, location);
    return entry && { entry };
  },
});
