import { readBacklog } from '../../resources/backlogs/read.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';

export const growLoopWidget = defineWidget({
  name: 'GrowLoop',
  propsSchema: createObjectSchema({ backlog: createTextSchema() }),
  minutes: 4,
  loadData: ({ backlog }, { resources, location }) =>
    readBacklog(resources, resources.backlogs.resolveName(backlog, location)),
});
