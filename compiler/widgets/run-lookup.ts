import { posix } from 'node:path';
import type { ExecutionMode } from '#machines/types/events.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { slugify } from '../fs/names.ts';
import type { LoadContext } from './definition.ts';

export const reportError = ({ resources, location }: LoadContext, message: string, hint: string) =>
  resources.diagnostics.addError(location, message, hint);

/** Simulates the run `name` to its end, or reports an error if it has `repeat`. */
export function simulateFiniteRun(name: string, context: LoadContext, mode?: ExecutionMode) {
  const simulated = context.resources.simulateRun(name, context.location, mode);
  if (!simulated?.run.repeat) return simulated;
  return reportError(context, `Run "${name}" has "repeat", so it has no totals.`, 'Use a run that ends.');
}

/** Returns the run `name`, or reports an error if it has no `agent`. */
export function resolveAgentRun(name: string, context: LoadContext) {
  const run = context.resources.resolveRun(name, context.location)?.run;
  if (!run || run.agent) return run;
  return reportError(
    context,
    `Run "${name}" uses Pi, which has no configurable limits.`,
    'Use a run that has an "agent".',
  );
}

/** Returns the runs in the directory `tasks` of runs/, which must all have an `agent`. */
export function resolveTaskRuns(tasks: string, context: LoadContext) {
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
  return runs.every((run) => run !== undefined) ? runs : undefined;
}
