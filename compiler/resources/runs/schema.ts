import { z } from 'zod';
import { PI_TOOLS } from '#machines/tools/registry.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import {
  addSchemaIssue,
  createEnumSchema,
  createObjectSchema,
  createTextSchema,
} from '../../yaml/schema-helpers.ts';
import { retrySchema, validateRunErrors } from './provider-errors.ts';
import { mainTurnsSchema, positiveIntegerSchema, turnsSchema } from './turn-schema.ts';

const goalConditionSchema = createObjectSchema({
  changes: createTextSchema().optional().describe('A call changes this file, or a file in this directory.'),
  containing: createTextSchema().optional().describe('With changes: the new text holds this.'),
  passes: createTextSchema().optional().describe('A command that holds this text succeeds.'),
  asks: z.literal(true).optional().describe('A gate asks the learner.'),
}).superRefine((condition, context) => {
  if (condition.containing !== undefined && condition.changes === undefined)
    addSchemaIssue(
      context,
      ['containing'],
      '"containing" requires "changes".',
      'Add "changes", or remove "containing".',
    );
  if ([condition.changes, condition.passes, condition.asks].filter(Boolean).length === 1) return;
  addSchemaIssue(
    context,
    [],
    'A goal condition requires exactly one event.',
    'Use one of: changes, passes, asks.',
  );
});

const goalSchema = createObjectSchema({
  id: createTextSchema().optional().describe('Its name in saved progress. Its text, if left out.'),
  text: createTextSchema().describe('The goal, as the learner reads it.'),
  hint: createTextSchema().describe('Shown when an attempt misses it.'),
  happens: goalConditionSchema.optional().describe('This must happen.'),
  after: goalConditionSchema.optional().describe('With happens: not before this has.'),
  never: z.array(goalConditionSchema).min(1).optional().describe('None of these may happen.'),
}).superRefine(({ happens, after, never }, context) => {
  if (!happens && (after || !never))
    addSchemaIssue(context, [], 'A goal requires "happens" or "never".', 'Add "happens" or "never".');
});

const goals = z.array(goalSchema).superRefine((list, context) => {
  const goalsById = Map.groupBy(list, getGoalId);
  list.forEach(({ id }, index) => {
    if (id !== undefined && goalsById.get(id)?.length !== 1)
      addSchemaIssue(
        context,
        [index, 'id'],
        `Another goal also has the id "${id}".`,
        'Give each goal its own id.',
      );
  });
});

const offerSchema = createObjectSchema({
  text: createTextSchema().describe('The message.'),
  ifRepeated: createTextSchema()
    .optional()
    .describe('The closing answer if the message is sent again after the reply to another offer.'),
  replies: z
    .array(
      createObjectSchema({
        by: createTextSchema()
          .optional()
          .describe('Holds if the message arrives before the turn with this id begins.'),
        resume: z.boolean().optional().describe('Play the turns at once, then carry on with the script.'),
        turns: turnsSchema.describe(
          'What the model does. Without resume, they replace the script from the "by" turn on.',
        ),
      }),
    )
    .min(1)
    .describe('The first that holds is played.'),
});

export const runSchema = createObjectSchema({
  title: createTextSchema().describe("The run's name on the page."),
  extends: createTextSchema().optional().describe('Inherits every key of this other run.'),
  inheritTurns: positiveIntegerSchema.optional().describe('With extends: inherits only this many turns.'),
  origin: createEnumSchema(['authored', 'captured'])
    .default('authored')
    .describe('A captured run stores its results as they were.'),
  excerpt: createObjectSchema({
    firstLogTurn: positiveIntegerSchema.optional().describe("The log's number for the excerpt's first turn."),
    turnsBefore: z.int().min(0).default(0).describe('How many earlier turns of the run are omitted.'),
    turnsAfter: z.int().min(0).default(0).describe('How many later turns of the run are omitted.'),
  })
    .optional()
    .describe('For a captured run that has only a range of its turns.'),
  trimmedTexts: positiveIntegerSchema
    .optional()
    .describe('For a captured run: how many outputs and arguments were trimmed.'),
  workspace: createTextSchema().optional().describe('A directory in workspaces/.'),
  after: createTextSchema().optional().describe('Starts from the files as this other run leaves them.'),
  agent: createTextSchema().optional().describe('A file in agents/, for an agent other than Pi.'),
  tools: z
    .array(createEnumSchema([...PI_TOOLS.keys()]))
    .optional()
    .describe('Restricts Pi to these tools, as "pi --tools" does.'),
  helpfulErrors: z
    .boolean()
    .optional()
    .describe('With agent: an unknown tool gets the names of those that exist.'),
  noResult: createTextSchema().optional().describe('With agent: what search returns when no fact matches.'),
  instruction: createTextSchema().optional().describe('With agent: text appended to its system prompt.'),
  prompt: createTextSchema().describe("The user's first message."),
  note: createTextSchema().optional().describe("The first step's note."),
  turns: mainTurnsSchema.optional().describe("The model's responses, in order."),
  repeat: turnsSchema.optional().describe('Played after turns, for ever. {n} counts the passes.'),
  offers: z.array(offerSchema).max(6).default([]).describe('Messages that the learner can send.'),
  goals: goals.default([]).describe('What the learner should bring about.'),
  gate: createObjectSchema({
    match: createTextSchema().describe('Blocks any command that holds this text.'),
    reason: createTextSchema().optional().describe('What the model is told.'),
  })
    .optional()
    .describe('The narrow rule that the learner can switch on.'),
  retry: retrySchema.optional(),
  compaction: createObjectSchema({
    window: positiveIntegerSchema.describe('The context window, in tokens.'),
    reserve: positiveIntegerSchema.describe('Compaction starts past the window less this.'),
    keep: positiveIntegerSchema.describe('About how many recent tokens stay as they are.'),
    summaries: z.array(createTextSchema()).min(1).describe('One for each compaction.'),
  }).optional(),
}).superRefine((run, context) => {
  validateRunErrors(run, context);
  if (run.inheritTurns && !run.extends)
    addSchemaIssue(context, ['inheritTurns'], '"inheritTurns" requires "extends".', 'Add "extends".');
  if (!run.turns && !run.repeat)
    addSchemaIssue(context, [], 'This run has no "turns".', 'List the responses below "turns:".');
  if (run.repeat) {
    for (const key of ['turns', 'repeat'] as const) {
      const last = (run[key]?.length ?? 0) - 1;
      if (run[key]?.[last]?.calls.length === 0) {
        addSchemaIssue(
          context,
          [key, last],
          'A turn with no call ends the run, so it never repeats.',
          'Give it calls, or remove "repeat".',
        );
      }
    }
  }
  if (run.offers.length > 0 && run.turns?.some(({ steer, followUp }) => steer || followUp)) {
    addSchemaIssue(
      context,
      ['offers'],
      'A run with scripted user messages cannot have "offers".',
      'Remove "offers", or each "steer" and "followUp".',
    );
  }
  if (run.tools && (run.agent || run.origin === 'captured'))
    addSchemaIssue(context, ['tools'], '"tools" requires an authored run of Pi.', 'Remove "tools".');
  for (const key of ['excerpt', 'trimmedTexts'] as const)
    if (run[key] && run.origin !== 'captured')
      addSchemaIssue(context, [key], `"${key}" requires a captured run.`, `Remove "${key}".`);
  const start = (['workspace', 'after'] as const).find((key) => run[key]);
  if (start && run.agent)
    addSchemaIssue(
      context,
      [start],
      'A run with "agent" cannot have a workspace.',
      `Remove "${start}" or "agent".`,
    );
  if (start && run.origin === 'captured')
    addSchemaIssue(context, [start], 'A captured run has no workspace.', `Remove "${start}".`);
});

export const agentSchema = createObjectSchema({
  system: createTextSchema().describe('The system prompt.'),
  facts: z.array(createTextSchema()).min(1).describe('What search can find.'),
});

export type RunFile = z.output<typeof runSchema>;
export type TurnEntry = NonNullable<RunFile['turns']>[number];
export type CallEntry = TurnEntry['calls'][number];
