import { posix } from 'node:path';
import { formatSuggestion } from '../../diagnostics/diagnostics.ts';
import { slugify } from '../../fs/names.ts';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createCountSchema } from '../prop-schemas.ts';
import { reportError, resolveAgentRun } from '../run-lookup.ts';

export const stepLimitLabWidget = defineWidget({
  name: 'StepLimitLab',
  propsSchema: createObjectSchema({ tasks: createTextSchema(), max: createCountSchema(50).default(6) }),
  minutes: 2,
  loadData({ tasks, max }, context) {
    const runFiles = [...context.resources.runLoader.runFiles.files].map(([name, file]) => ({
      name,
      directory: posix.relative('runs', posix.dirname(file)),
    }));
    const taskFiles = runFiles.filter(({ directory }) => slugify(directory) === slugify(tasks));
    if (taskFiles.length === 0) {
      const directories = runFiles.map(({ directory }) => directory).filter(Boolean);
      return reportError(
        context,
        `There are no runs in runs/${tasks}/.`,
        formatSuggestion(tasks, directories, 'Add a run there for each task.'),
      );
    }
    const runs = taskFiles.map(({ name }) => resolveAgentRun(name, context));
    return runs.every((run) => run !== undefined) ? { runs, max } : undefined;
  },
});
