import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createListSchema, idSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';

export const gateLabWidget = defineWidget({
  name: 'GateLab',
  propsSchema: createObjectSchema({
    id: idSchema,
    run: runNameSchema,
    protect: createTextSchema(),
    examples: createListSchema(createTextSchema()).optional(),
  }),
  minutes: 2,
  needsRuntime: true,
  storedState: 'attempt',
  loadData({ run: runName, protect: protectedPath, examples }, context) {
    const run = context.resources.resolveRun(runName, context.location)?.run;
    if (!run) return undefined;
    const { gate, files = {} } = run;
    if (!gate?.reason)
      return reportError(
        context,
        `Run "${runName}" has no gate with a reason.`,
        'Add "gate" to the run, with "match" and "reason".',
      );
    if (!Object.hasOwn(files, protectedPath))
      return reportError(
        context,
        `Run "${runName}" does not start with a file "${protectedPath}".`,
        'Set "protect" to the path of a file in its workspace.',
      );
    return {
      setup: { pattern: gate.match, reason: gate.reason, files, protectedPath },
      examples: examples ?? [gate.match],
    };
  },
});
