import { z } from 'zod';
import { createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';

export const exerciseSchema = createObjectSchema({
  title: createTextSchema().describe("The exercise's name."),
  solution: createTextSchema().describe(
    "The example solution, a run. Its prompt, its files and any steering in it are the learner's too.",
  ),
  checks: createTextSchema().describe(
    "A directory in workspaces/ with unittest or node:test files. They are copied over the learner's final files and run.",
  ),
  wrongFixes: z
    .array(createObjectSchema({ path: createTextSchema(), oldText: z.string().min(1), newText: z.string() }))
    .default([])
    .describe(
      "Plausible mistakes, each an edit of the solution's final files. verify requires the checks to reject each.",
    ),
  hints: z.array(createTextSchema()).default([]).describe('Shown one at a time, on request.'),
});
