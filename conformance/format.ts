import { z } from 'zod';

const queueModeSchema = z.enum(['one-at-a-time', 'all']).default('one-at-a-time');
const durationSchema = z.number().nonnegative();

const callSchema = z.object({
  id: z.string(),
  tool: z.string(),
  args: z.record(z.string(), z.unknown()).default({}),
  ms: durationSchema.default(0),
  result: z.string().default('ok'),
  isError: z.boolean().default(false),
  throws: z.union([z.string(), z.boolean()]).optional(),
  terminate: z.boolean().optional(),
  ignoresAbort: z.boolean().optional(),
  gate: z
    .object({
      ms: durationSchema.optional(),
      block: z.boolean().optional(),
      reason: z.string().optional(),
      terminate: z.boolean().optional(),
    })
    .optional(),
});

/** A recording's `input`. docs/conformance.md explains each field. */
export const inputSchema = z.object({
  mode: z.enum(['parallel', 'sequential']).default('parallel'),
  steeringMode: queueModeSchema,
  followUpMode: queueModeSchema,
  prompt: z.string(),
  responses: z.array(
    z.object({
      ms: durationSchema.default(0),
      text: z.string().default(''),
      calls: z.array(callSchema).default([]),
      stop: z.enum(['stop', 'toolUse', 'length', 'error', 'aborted']).optional(),
      error: z.string().optional(),
    }),
  ),
  interjections: z
    .array(
      z.object({
        on: z.string(),
        after: durationSchema.optional(),
        do: z.enum(['steer', 'followUp', 'prompt', 'dequeue', 'abort', 'escape']),
        text: z.string().optional(),
      }),
    )
    .default([]),
  tools: z.record(z.string(), z.object({ executionMode: z.string().optional() })).default({}),
  fileQueue: z.boolean().optional(),
  endAfterTurn: z.number().optional(),
});

export type Input = z.infer<typeof inputSchema>;

export interface Output {
  events: { t: number; e: string; text?: string; stop?: string; isError?: boolean }[];
  messages: {
    role: string;
    text: string;
    id?: string;
    isError?: boolean;
    stop?: string;
    calls?: string[];
    error?: string;
  }[];
  modelCalls: { t: number; response?: number; alreadyAborted?: true; saw: number }[];
  executed: { id: string; from: number; to?: number }[];
  queued: { steering: string[]; followUp: string[] };
  editor: string[];
  unusedResponses: number;
}

/** Returns `output` with only the compared message fields. Only user messages keep `text`. */
export const normalizeOutput = (output: Output) => ({
  ...output,
  messages: output.messages.map(({ role, id, isError, text }) => ({
    role,
    id,
    isError,
    text: role === 'user' ? text : undefined,
  })),
});
