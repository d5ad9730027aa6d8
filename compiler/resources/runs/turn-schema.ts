import { z } from 'zod';
import {
  addSchemaIssue,
  createEnumSchema,
  createObjectSchema,
  createTextSchema,
} from '../../yaml/schema-helpers.ts';
import { providerErrorSchema, validateErrorTurn } from './provider-errors.ts';

const durationSchema = z.int().min(10).max(86_400_000);
export const positiveIntegerSchema = z.int().min(1);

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
export const turnsSchema = createTurnsSchema(call);
export const mainTurnsSchema = createTurnsSchema(call, true);
