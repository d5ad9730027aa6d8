import { z } from 'zod';
import { PI_TOOLS } from '#machines/tools/registry.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import {
  addSchemaIssue,
  createEnumSchema,
  createObjectSchema,
  createTextSchema,
} from '../../yaml/schema-helpers.ts';
import { providerErrorSchema, retrySchema, validateErrorTurn, validateRunErrors } from './provider-errors.ts';

const durationSchema = z.int().min(10).max(86_400_000);
const positiveIntegerSchema = z.int().min(1);

/** For each key that selects a tool, the keys that are valid only with it. */
const CALL_KINDS = {
  read: ['offset', 'limit'],
  edit: ['edits'],
  write: ['content'],
  bash: ['output', 'exit', 'changes'],
  search: [],
  calculator: [],
  tool: ['args', 'output', 'exit'],
} as const;

const KINDS = Object.keys(CALL_KINDS) as (keyof typeof CALL_KINDS)[];
export const getCallKind = (call: Partial<Record<keyof typeof CALL_KINDS, unknown>>) =>
  KINDS.find((kind) => call[kind] !== undefined);

const callKeys = {
  read: createTextSchema().optional().describe('Reads this file of the workspace.'),
  offset: positiveIntegerSchema.optional().describe('For read: the first line, from 1.'),
  limit: positiveIntegerSchema.optional().describe('For read: how many lines.'),
  edit: createTextSchema().optional().describe('Edits this file of the workspace.'),
  edits: z
    .array(createObjectSchema({ oldText: z.string().min(1), newText: z.string() }))
    .min(1)
    .optional()
    .describe('For edit: the replacements. Each oldText must occur exactly once.'),
  write: createTextSchema().optional().describe('Creates or overwrites this file.'),
  content: z.string().optional().describe("For write: the file's text."),
  bash: createTextSchema().optional().describe('Runs this command. "verify --update" records what it does.'),
  output: z.string().optional().describe('For bash, and for tool in a captured run: the recorded output.'),
  exit: z.int().optional().describe('The recorded exit status, if not 0.'),
  changes: z
    .record(z.string(), z.string().nullable())
    .optional()
    .describe("For bash: each changed file's new text, or null if the command removed it."),
  search: createTextSchema().optional().describe("Searches the agent's facts."),
  calculator: createTextSchema().optional().describe('Works out this sum.'),
  tool: createTextSchema().optional().describe('Calls a tool by name, even one that does not exist.'),
  args: z.record(z.string(), z.unknown()).optional().describe('For tool: its arguments.'),
  label: createTextSchema().optional().describe("The recorded agent's own name for this tool."),
  fails: z.boolean().optional().describe('Says that this read, edit or tool call is meant to fail.'),
  ms: durationSchema.optional().describe('How long the call takes, in simulated milliseconds.'),
  note: createTextSchema()
    .optional()
    .describe("Replaces the turn's note where this call is a step of its own."),
};

type CallKeys = z.output<z.ZodObject<typeof callKeys>>;

function validateCall(call: CallKeys, context: z.RefinementCtx) {
  const [kind, secondKind] = KINDS.filter((name) => call[name] !== undefined);
  if (!kind)
    return addSchemaIssue(
      context,
      [],
      'A call requires a tool key.',
      `Start it with one of: ${KINDS.join(', ')}.`,
    );
  if (secondKind)
    return addSchemaIssue(
      context,
      [secondKind],
      `One call cannot have both ${kind} and ${secondKind}.`,
      `Put "- " before "${secondKind}:".`,
    );
  const allowedKeys: readonly string[] = CALL_KINDS[kind];
  for (const key of new Set(Object.values(CALL_KINDS).flat())) {
    if (call[key] !== undefined && !allowedKeys.includes(key))
      addSchemaIssue(context, [key], `"${key}" is not valid with ${kind}.`, 'Remove it.');
  }
  if (kind === 'edit' && !call.edits)
    addSchemaIssue(context, [], 'This edit has no "edits".', 'List them, each with oldText and newText.');
  if (kind === 'write' && call.content === undefined)
    addSchemaIssue(context, [], 'This write has no "content".', 'Add "content: |" and the text below it.');
}

const turnKeys = {
  id: createTextSchema().optional().describe('A name for replies to refer to.'),
  beat: createEnumSchema(['gather', 'act', 'verify', 'done'])
    .optional()
    .describe('Worked out from the calls if left out.'),
  note: createTextSchema().optional().describe('What to notice at this step. Backticks mark code.'),
  say: createTextSchema().optional().describe("The model's words."),
  thinking: createTextSchema().optional().describe("The model's reasoning before it responds."),
  givesUp: z
    .boolean()
    .optional()
    .describe('For a closing answer: the task is not done, so a goal with only "never" is not met.'),
  steer: createTextSchema().optional().describe('A steering message from the user that opens this turn.'),
  followUp: createTextSchema()
    .optional()
    .describe('A follow-up that opens this turn, after a closing answer.'),
  stop: createEnumSchema(['error', 'aborted'])
    .optional()
    .describe('For the last turn: the response failed or was aborted.'),
  error: providerErrorSchema.optional(),
  garbled: createTextSchema()
    .optional()
    .describe('A first try that breaks the Thought/Action format, for a run played as text.'),
  ms: durationSchema.optional().describe('How long the model takes, in simulated milliseconds.'),
};

/**
 * `isMain` allows scripted user messages. They are scheduled by turn number, which is fixed only for top-level turns.
 */
function createTurnsSchema<Call extends z.ZodType>(call: Call, isMain = false) {
  const turn = createObjectSchema({
    ...turnKeys,
    calls: z.array(call).max(1000).default([]).describe('The batch.'),
  });
  return z
    .array(turn)
    .min(1)
    .superRefine((turns, context) => {
      turns.forEach(({ say, calls, steer, followUp, stop, error }, index) => {
        validateErrorTurn(turns, index, context);
        const [previous, next] = [turns[index - 1], turns[index + 1]];
        if ((steer || followUp) && (!isMain || !previous || (steer && followUp))) {
          addSchemaIssue(
            context,
            [index],
            '"steer" or "followUp" is not valid in this turn.',
            'Use at most one of them, in a top-level turn other than the first.',
          );
        } else if (followUp && previous?.calls.length) {
          addSchemaIssue(
            context,
            [index, 'followUp'],
            'A follow-up waits for a closing answer, and the turn before has calls.',
            'Use "steer".',
          );
        }
        if (stop && next)
          addSchemaIssue(
            context,
            [index, 'stop'],
            '"stop" ends the run, so the turns after it are unreachable.',
            'Remove "stop".',
          );
        if (calls.length > 0 || stop || error) return;
        if (!say)
          addSchemaIssue(
            context,
            [index],
            'This turn is empty.',
            'Give it "calls", or "say" for a closing answer.',
          );
        else if (next && !next.steer && !next.followUp) {
          const message = 'A turn with no call ends the run, so the turns after this one are unreachable.';
          addSchemaIssue(context, [index], message, 'Move its "say" into the next turn, or give it calls.');
        }
      });
    });
}

/** A call inside `ifBlocked`. Its own `ifBlocked` has no calls, because `verify` plays one denial per branch. */
const nestedCall = createObjectSchema({
  ...callKeys,
  ifBlocked: createTurnsSchema(
    createObjectSchema(callKeys).superRefine((_, context) =>
      addSchemaIssue(
        context,
        [],
        'A nested "ifBlocked" can contain only a closing answer.',
        'Remove "calls", and give the turn "say".',
      ),
    ),
  )
    .optional()
    .describe('The closing answer if a gate also blocks this call.'),
}).superRefine(validateCall);

const call = createObjectSchema({
  ...callKeys,
  ifBlocked: createTurnsSchema(nestedCall)
    .optional()
    .describe('The rest of the run if a gate blocks this call.'),
}).superRefine(validateCall);
const turns = createTurnsSchema(call);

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
        turns: turns.describe(
          'What the model does. Without resume, they replace the script from the "by" turn on.',
        ),
      }),
    )
    .min(1)
    .describe('The first that holds is played.'),
});

export const runSchema = createObjectSchema({
  title: createTextSchema().describe("The run's name on the page."),
  origin: createEnumSchema(['authored', 'captured'])
    .default('authored')
    .describe('A captured run stores its results as they were.'),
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
  turns: createTurnsSchema(call, true).optional().describe("The model's responses, in order."),
  repeat: turns.optional().describe('Played after turns, for ever. {n} counts the passes.'),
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
