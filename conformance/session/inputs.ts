import * as fc from 'fast-check';
import {
  DEFAULT_RETRY_SETTINGS,
  PROVIDER_ERRORS,
  type ProviderErrorName,
} from '#machines/simulation/session/provider-errors.ts';
import { inputSchema, type Input } from '../format.ts';
import type { SessionInput } from './adapter.ts';

type ResponseName = ProviderErrorName | 'read' | 'answer';
/** An action, the event that triggers it, and its delay in milliseconds. */
type Action = [Input['interjections'][number]['do'], string, number?];

/** Each tool result is 100 tokens, so the default `keepRecentTokens` keeps two of them. */
function createInput(
  responseNames: ResponseName[],
  actions: Action[] = [],
  settings: Partial<Pick<SessionInput, 'retry' | 'keepRecentTokens'>> = {},
): SessionInput {
  const responses = responseNames.map((name, index) => {
    if (name === 'answer') return { ms: 100, text: 'Done.' };
    if (name !== 'read') return { ms: 100, stop: 'error', error: PROVIDER_ERRORS[name].message };
    return {
      ms: 100,
      calls: [{ id: `call${index}`, tool: 'read', args: { path: 'a' }, ms: 100, result: 'x'.repeat(400) }],
    };
  });
  const interjections = actions.map(([action, on, after = 1], index) => ({
    do: action,
    on,
    after,
    text: `${action} ${index}`,
  }));
  return {
    ...inputSchema.parse({ prompt: 'Go.', responses, interjections }),
    retry: DEFAULT_RETRY_SETTINGS,
    keepRecentTokens: 250,
    ...settings,
  };
}

const READS: ResponseName[] = ['read', 'read', 'read'];

/** The inputs whose outputs from Pi are stored in `recordings.jsonl`. */
export const RECORDED_INPUTS: Record<string, SessionInput> = {
  'retry-limit': createInput(['overload', 'rateLimit', 'server', 'overload']),
  'retry-count-reset': createInput(['overload', 'overload', 'read', 'overload', 'answer']),
  'backoff-cap': createInput(['server', 'server', 'answer'], [], {
    retry: { maxRetries: 2, baseDelayMs: 40_000 },
  }),
  'messages-during-backoff': createInput(
    ['read', 'overload', 'read', 'answer', 'answer'],
    [
      ['followUp', 'agent_end:1'],
      ['steer', 'agent_end:1', 2],
    ],
  ),
  'escape-during-backoff': createInput(
    ['overload', 'answer'],
    [
      ['escape', 'agent_end:1'],
      ['prompt', 'agent_end:1', 50],
    ],
  ),
  'escape-with-queued-steering': createInput(
    ['overload', 'overload', 'answer'],
    [
      ['steer', 'agent_end:1'],
      ['escape', 'agent_end:1', 2],
    ],
  ),
  'overflow-recovery': createInput([...READS, 'overflow', 'answer']),
  'overflow-after-large-result': createInput([...READS, 'overflow', 'answer'], [], { keepRecentTokens: 50 }),
  'overflow-after-prompt': createInput(['overflow', 'answer']),
  'overflow-after-unretried-error': createInput(
    ['read', 'quota', 'overflow', 'answer'],
    [['steer', 'assistant_start:2']],
    { keepRecentTokens: 90 },
  ),
  'repeated-overflow': createInput([...READS, 'overflow', 'overflow']),
  'nothing-to-compact': createInput(['read', 'overflow']),
  'escape-during-compaction': createInput([...READS, 'overflow'], [['escape', 'agent_end:1']]),
  'invalid-key': createInput(['read', 'authentication']),
  'quota-with-follow-up': createInput(['quota', 'quota'], [['followUp', 'assistant_start:1']]),
};

const responseArbitrary = fc.constantFrom<ResponseName>(
  ...READS,
  'answer',
  'overflow',
  'overload',
  ...(Object.keys(PROVIDER_ERRORS) as ProviderErrorName[]),
);
const triggerArbitrary = fc
  .tuple(fc.constantFrom('assistant_start', 'agent_end'), fc.integer({ min: 1, max: 4 }))
  .map((parts) => parts.join(':'));
const actionArbitrary = fc.tuple(
  fc.constantFrom('steer', 'followUp', 'escape', 'abort', 'dequeue', 'prompt'),
  triggerArbitrary,
);

export const sessionInputArbitrary = fc
  .tuple(
    fc.array(responseArbitrary, { maxLength: 10, size: 'max' }),
    fc.array(actionArbitrary, { maxLength: 4 }),
    fc.record({
      retry: fc.record({ maxRetries: fc.nat(3), baseDelayMs: fc.constantFrom(2000, 40_000) }),
      keepRecentTokens: fc.constantFrom(90, 190, 290),
    }),
  )
  // Each action has a distinct delay, so that no two timers are due at the same time.
  .map(([responseNames, actions, settings]) =>
    createInput(
      [...responseNames, 'answer', 'answer', 'answer', 'answer', 'answer', 'answer'],
      actions.map(([action, on], index) => [action, on, 2 ** index]),
      settings,
    ),
  );
