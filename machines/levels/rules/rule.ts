import type { ProviderMessage, ProviderRequest } from '../../provider/types.ts';
import type { IssuedCall } from '../batch.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import type { RunState } from '../run-state.ts';

/** How a call of the learner's function ended. */
export type LoopEnding = { value: unknown } | { error: string; line?: number; isProviderError: boolean };

/** An ending with its return value parsed. `reason` is `error` if the function threw. */
export interface LoopOutcome {
  ending: LoopEnding;
  reason: unknown;
  text: unknown;
}

/**
 * One behaviour that a loop must have. A hook throws a `ScenarioFailure` at a violation. Rules share only `RunState`,
 * and know nothing of the API that the loop uses.
 */
export interface Rule {
  /** Called for each valid request, before it is answered. */
  verifyRequest?(): void;
  /** Called for each request that fits the window and asks for the script's next turn. */
  verifyTranscript?(request: ProviderRequest): void;
  verifyConfirmation?(call: IssuedCall): void;
  verifyExecution?(call: IssuedCall, isConcurrent: boolean): void;
  observeWait?(durationMs: number): void;
  observeAbortCheck?(): void;
  /** Returns whether this behaviour is why the run ended. No later rule is then asked. */
  verifyEnding?(outcome: LoopOutcome): boolean;
}

export type RuleFactory = (state: RunState) => Rule;

export function parseEnding(ending: LoopEnding): LoopOutcome {
  if ('error' in ending) return { ending, reason: 'error', text: undefined };
  const { value } = ending;
  const { text, reason = 'done' }: { text?: unknown; reason?: unknown } =
    typeof value === 'object' && value ? value : { text: value };
  return { ending, reason, text };
}

/** Requires the loop to have returned `expectedReason` and the model's last text. */
export function verifyReturnValue(
  { lastText }: RunState,
  outcome: LoopOutcome,
  expectedReason: unknown,
): true {
  const { ending, reason, text } = outcome;
  if (reason !== expectedReason)
    throw new ScenarioFailure('wrongReason', {
      expected: String(expectedReason),
      actual: quoteValue('value' in ending ? ending.value : undefined),
    });
  if (lastText && !(typeof text === 'string' && text.includes(lastText)))
    throw new ScenarioFailure('wrongText', { expected: quoteValue(lastText), actual: quoteValue(text) });
  return true;
}

export const hasText = (messages: ProviderMessage[], text: string, role?: ProviderMessage['role']) =>
  messages.some((message) => (!role || message.role === role) && message.text.includes(text));

export const findResult = (messages: ProviderMessage[], callId: string) =>
  messages.find((message) => message.role === 'tool' && message.callId === callId);
