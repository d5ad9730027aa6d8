import { z } from 'zod';
import { PARTS } from '#machines/levels/parts/registry.ts';
import { formatSuggestion } from '../../diagnostics/diagnostics.ts';
import {
  addSchemaIssue,
  createEnumSchema,
  createObjectSchema,
  createTextSchema,
} from '../../yaml/schema-helpers.ts';

const editsSchema = z.array(createObjectSchema({ oldText: z.string().min(1), newText: z.string() })).min(1);
const codeSchema = z.union([z.string().min(1), editsSchema]);

const callSchema = createObjectSchema({
  read: createTextSchema().optional().describe('Short for the tool read with this path.'),
  bash: createTextSchema().optional().describe('Short for the tool bash with this command.'),
  tool: createTextSchema().optional().describe('Any tool by name, even one that does not exist.'),
  args: z.record(z.string(), z.unknown()).default({}).describe('For tool: its arguments.'),
  rawArguments: z
    .string()
    .optional()
    .describe('Sent in place of the JSON of the arguments. The call must not run.'),
  output: z.string().optional().describe("For bash: the command's output."),
  exit: z.int().default(0).describe("For bash: the command's exit status."),
  confirm: createEnumSchema(['approve', 'deny', 'never', 'abort'])
    .optional()
    .describe(
      'How the user answers the gate. With never, the loop must not ask. With abort, the user approves but also aborts.',
    ),
  aborts: z.boolean().optional().describe('The user aborts while this call runs.'),
}).superRefine(({ read, bash, tool }, context) => {
  if ([read, bash, tool].filter(Boolean).length !== 1)
    addSchemaIssue(context, [], 'A call requires exactly one tool key.', 'Use one of: read, bash, tool.');
});

const errorSchema = createObjectSchema({
  status: z
    .union([z.int().min(400).max(599), z.literal('none')])
    .describe('The HTTP status, or none for a connection error.'),
  retryAfter: z.int().min(1).optional().describe('The Retry-After header, in seconds.'),
  always: z.boolean().optional().describe('Every later request gets this error too.'),
  aborts: z.boolean().optional().describe('The user aborts during the wait after this error.'),
});

const turnSchema = createObjectSchema({
  say: createTextSchema().optional().describe("The model's text."),
  calls: z.array(callSchema).max(100).default([]),
  errors: z
    .array(errorSchema)
    .default([])
    .describe('The provider fails with each of these before it responds.'),
  cutOff: z.boolean().optional().describe('The response ends with the finish reason "length".'),
  refuses: z.boolean().optional().describe('The text is a refusal.'),
  steer: createTextSchema().optional().describe('A steering message that arrives during the previous turn.'),
  followUp: createTextSchema()
    .optional()
    .describe('A follow-up that must wait for the previous, closing answer.'),
  prompt: createTextSchema()
    .optional()
    .describe('A new prompt on the same transcript, after a closing answer or an abort.'),
}).superRefine(({ say, calls, steer, followUp, prompt }, context) => {
  if (!say && calls.length === 0)
    addSchemaIssue(context, [], 'This turn is empty.', 'Give it "say" or "calls".');
  if ([steer, followUp, prompt].filter(Boolean).length > 1)
    addSchemaIssue(
      context,
      [],
      'A turn can have only one user message.',
      'Keep one of: steer, followUp, prompt.',
    );
});

const scenarioSchema = createObjectSchema({
  name: createTextSchema().describe('What the model or the provider does, as the learner reads it.'),
  added: z.boolean().optional().describe('Added after publication. Learners who passed earlier are told.'),
  prompt: createTextSchema(),
  files: z.record(z.string(), z.string()).default({}).describe("The workspace: each file's text, by path."),
  turns: z.array(turnSchema).max(200).default([]),
  repeat: z
    .array(turnSchema)
    .min(1)
    .optional()
    .describe('Played after turns, indefinitely. {n} counts the passes.'),
  maxTurns: z.int().min(1).max(200).default(20).describe('The step limit that the loop is given.'),
  window: z.int().min(500).optional().describe('The context window, in tokens.'),
  statedWindow: z
    .int()
    .min(500)
    .optional()
    .describe('The window that the session reports, if it is not "window".'),
  parsesArguments: z
    .boolean()
    .optional()
    .describe('The provider rejects a transcript with malformed arguments.'),
  repeatLimit: z
    .int()
    .min(2)
    .optional()
    .describe('The loop must stop with the reason "repeat" within this many turns.'),
}).superRefine(({ name, turns, repeat }, context) => {
  const endsRun = (turn?: TurnEntry) =>
    turn !== undefined &&
    (turn.calls.length === 0 || turn.calls.some(({ aborts, confirm }) => aborts || confirm === 'abort'));
  if (!repeat && !endsRun(turns.at(-1)))
    addSchemaIssue(
      context,
      ['turns'],
      `The scenario "${name}" never ends: its last turn has tool calls, and it has no "repeat".`,
      'Add a last turn without calls, or add "repeat".',
    );
  turns.forEach(({ steer, followUp, prompt }, index) => {
    const isAfterEnd = endsRun(turns[index - 1]);
    const isContinuation = turns[index - 1]?.cutOff && turns[index - 1]?.calls.length === 0;
    if (isAfterEnd && !isContinuation && !steer && !followUp && !prompt)
      addSchemaIssue(
        context,
        ['turns', index],
        'The run has ended before this turn.',
        'Give it "prompt", "followUp" or "steer".',
      );
    if (((followUp || prompt) && !isAfterEnd) || (steer && index === 0))
      addSchemaIssue(
        context,
        ['turns', index],
        'This user message cannot arrive here.',
        'Put "steer" after a turn, and "followUp" or "prompt" after a closing answer.',
      );
  });
});

export const levelSchema = createObjectSchema({
  title: createTextSchema(),
  after: createTextSchema()
    .optional()
    .describe('The previous level. Its solution is the starter, and its scenarios run again.'),
  hints: z.array(createTextSchema()).default([]).describe('Shown one at a time, on request.'),
  starter: createObjectSchema({ python: z.string().optional(), typescript: z.string().optional() })
    .optional()
    .describe('The first code, in one language or both. Required without "after".'),
  solution: createObjectSchema({ python: codeSchema.optional(), typescript: codeSchema.optional() })
    .optional()
    .describe(
      "The example solution: its code, or edits of the starter. A part's default is the file in the download.",
    ),
  publishSolution: z
    .boolean()
    .optional()
    .describe('With false, the site omits the solution of this level and of every level after it.'),
  otherSolutions: z
    .array(createObjectSchema({ language: createEnumSchema(['python', 'typescript']), code: codeSchema }))
    .default([])
    .describe('Different right solutions, as code or as edits of the example. verify requires each to pass.'),
  wrongLoops: z
    .array(
      createObjectSchema({
        language: createEnumSchema(['python', 'typescript']),
        edits: editsSchema.describe('Edits of the example solution.'),
        message: createTextSchema().describe("Text that the grader's message must contain."),
      }),
    )
    .default([])
    .describe('Plausible mistakes. verify requires each to fail with its message.'),
  part: createEnumSchema(['loop', ...Object.keys(PARTS)])
    .default('loop')
    .describe('The file of the agent that the learner writes.'),
  scenarios: z.array(scenarioSchema).max(50).default([]).describe('For the loop: what the provider does.'),
  tests: z
    .record(z.string(), createTextSchema())
    .default({})
    .describe('For another part: the tests to run, each with the name that the learner reads.'),
}).superRefine(({ after, starter, solution, publishSolution, part, scenarios, tests }, context) => {
  if (publishSolution === false && part !== 'loop')
    addSchemaIssue(
      context,
      ['publishSolution'],
      `The solution of the part "${part}" cannot be omitted, because the download in every site has a working version of that file.`,
      'Remove "publishSolution".',
    );
  if (!after && !starter)
    addSchemaIssue(
      context,
      [],
      'A level requires "starter" or "after".',
      'Add the first code, or name the previous level.',
    );
  const testNames = Object.keys(PARTS[part]?.tests ?? {});
  for (const name of Object.keys(tests).filter((test) => !testNames.includes(test)))
    addSchemaIssue(
      context,
      ['tests', name],
      `The part "${part}" has no test "${name}".`,
      formatSuggestion(name, testNames),
    );
  if (part === 'loop' && (scenarios.length === 0 || !solution))
    addSchemaIssue(
      context,
      [],
      'A level of the loop requires "scenarios" and "solution".',
      'Add what is missing.',
    );
  if (part !== 'loop' && (scenarios.length > 0 || Object.keys(tests).length === 0))
    addSchemaIssue(
      context,
      [],
      `A level of the part "${part}" has "tests", and no "scenarios".`,
      `List some of: ${testNames.join(', ')}.`,
    );
});

export type LevelEntry = z.output<typeof levelSchema>;
export type TurnEntry = z.output<typeof turnSchema>;
export type ScenarioEntry = z.output<typeof scenarioSchema>;
