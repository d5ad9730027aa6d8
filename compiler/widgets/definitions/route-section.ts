import { z } from 'zod';
import { slugify } from '../../fs/names.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const routeSectionWidget = defineWidget({
  name: 'RouteSection',
  propsSchema: createObjectSchema({ routes: z.array(createTextSchema()).min(1), title: createTextSchema() }),
  hasChildren: true,
  compileData: ({ routes, title }) => ({ routeIds: routes.map((id) => slugify(id)), title }),
});
