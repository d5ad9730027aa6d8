import type { ExecutionMode } from '#machines/types/events.ts';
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
