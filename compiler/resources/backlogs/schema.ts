import { z } from 'zod';
import { addSchemaIssue, createObjectSchema, createTextSchema } from '../../yaml/schema-helpers.ts';

const item = createObjectSchema({
  task: createTextSchema().describe('The item, as the backlog lists it.'),
  run: createTextSchema()
    .optional()
    .describe('The run that works on it. The item closes if its last command succeeds.'),
  blocker: createTextSchema().optional().describe('Why it does not close, or why it has no run.'),
  lift: createTextSchema().optional().describe('What would lift the blocker.'),
}).superRefine(({ run, blocker }, context) => {
  if (!run && !blocker)
    addSchemaIssue(
      context,
      [],
      'A backlog item requires "run" or "blocker".',
      'Give it a "run", or a "blocker" that says what it waits for.',
    );
});

export const backlogSchema = createObjectSchema({
  scope: createTextSchema().describe('The outcome that the loop works toward.'),
  prompt: createTextSchema().describe("The user's first message."),
  redirect: createTextSchema().describe(
    'A message that the learner can send in the countdown with one press.',
  ),
  scenarios: z
    .array(
      createObjectSchema({
        title: createTextSchema().describe('Its name in the chooser.'),
        items: z.array(item).min(1).max(50).describe('The backlog, in the order that it is worked through.'),
      }).superRefine(({ items }, context) => {
        if (!items.some(({ run }) => run))
          addSchemaIssue(
            context,
            ['items'],
            'A scenario requires at least one item with a "run".',
            'Give one a "run".',
          );
      }),
    )
    .min(1)
    .describe('Backlogs to choose from, each leading to its own ending.'),
});
