import { z } from 'zod';
import {
  DEFAULT_RETRY_SETTINGS,
  PROVIDER_ERRORS,
  type ProviderErrorName,
} from '#machines/simulation/session/provider-errors.ts';
import { addSchemaIssue, createEnumSchema, createObjectSchema } from '../../yaml/schema-helpers.ts';

interface TurnFields {
  error?: ProviderErrorName;
  say?: string;
  thinking?: string;
  stop?: string;
  followUp?: string;
  calls: unknown[];
}

interface RunFields {
  origin: string;
  agent?: string;
  retry?: unknown;
  compaction?: unknown;
  turns?: TurnFields[];
  repeat?: TurnFields[];
  offers: { replies: { turns: TurnFields[] }[] }[];
}

export const providerErrorSchema = createEnumSchema(
  Object.keys(PROVIDER_ERRORS) as [ProviderErrorName, ...ProviderErrorName[]],
).describe('The provider rejects this model call with this error.');

export const retrySchema = createObjectSchema({
  maxRetries: z
    .int()
    .min(0)
    .max(100)
    .default(DEFAULT_RETRY_SETTINGS.maxRetries)
    .describe('The limit on consecutive retries.'),
  baseDelayMs: z
    .int()
    .min(10)
    .max(60_000)
    .default(DEFAULT_RETRY_SETTINGS.baseDelayMs)
    .describe('The first backoff. Each later one doubles, up to a minute.'),
}).describe('How Pi retries a transient provider error.');

const listTurnErrors = (turns: TurnFields[] = []): ProviderErrorName[] =>
  turns.flatMap(
    ({ error, calls }) =>
      error ?? calls.flatMap((call) => listTurnErrors((call as { ifBlocked?: TurnFields[] }).ifBlocked)),
  );

/** Returns the `error` of every turn of `run`, including those of replies and of `ifBlocked`. */
export const listProviderErrors = ({ turns, repeat, offers }: RunFields) =>
  [turns, repeat, ...offers.flatMap(({ replies }) => replies.map((reply) => reply.turns))].flatMap((list) =>
    listTurnErrors(list),
  );

export function validateErrorTurn(turns: TurnFields[], index: number, context: z.RefinementCtx) {
  const [turn, next] = [turns[index], turns[index + 1]];
  if (!turn?.error) return;
  const reportIssue = (message: string, hint: string) =>
    addSchemaIssue(context, [index, 'error'], message, hint);
  if (turn.say || turn.stop || turn.calls.length > 0)
    reportIssue('A turn with "error" cannot have "say", "calls" or "stop".', 'Move them to the next turn.');
  else if (turn.thinking)
    reportIssue('A turn with "error" cannot have "thinking".', 'Move it to the next turn.');
  else if (next && PROVIDER_ERRORS[turn.error].category === 'permanent')
    reportIssue(
      `Pi does not retry "${turn.error}", so the turns after it are unreachable.`,
      'Make it the last turn.',
    );
  else if (next?.followUp)
    reportIssue(
      'A follow-up waits for a closing answer, so it cannot open a retry.',
      'Use "steer" in the next turn.',
    );
}

export function validateRunErrors(run: RunFields, context: z.RefinementCtx) {
  const errors = listProviderErrors(run);
  if (errors.length === 0 && run.retry)
    addSchemaIssue(
      context,
      ['retry'],
      '"retry" has no effect, because no turn has an "error".',
      'Remove "retry".',
    );
  if (errors.length > 0 && (run.agent || run.origin === 'captured'))
    addSchemaIssue(
      context,
      [run.agent ? 'agent' : 'origin'],
      'A turn\'s "error" requires an authored run of Pi.',
      'Remove each "error", or use "stop: error" in the last turn.',
    );
  if (errors.includes('overflow') && !run.compaction)
    addSchemaIssue(
      context,
      [],
      '"error: overflow" requires "compaction".',
      'Add "compaction", with a summary for each recovery.',
    );
}
