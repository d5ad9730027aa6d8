import { findOverflowBoundary } from '#machines/simulation/session/overflow.ts';
import { Session } from '#machines/simulation/session/session.ts';
import { buildModelContext, TokenCounter } from '#machines/trace/token-counter.ts';
import { getQueuedMessages, Trace, type TurnRecord } from '#machines/trace/trace.ts';
import type { TraceEvent } from '#machines/types/events.ts';
import type { RetrySettings } from '#machines/types/run-script.ts';
import { createLoopEnvironment, simulateTrace, toRecordedEvent } from '../adapter.ts';
import type { Input, Output } from '../format.ts';

export type SessionInput = Input & { retry: RetrySettings; keepRecentTokens: number };

export interface SessionOutput {
  events: (Output['events'][number] & { delayMs?: number })[];
  /** The messages of each request: a user message's text, a tool result's id, `assistant` or `summary`. */
  requests: string[][];
  queued: string[];
}

/** Like the recorder's system prompt, it exceeds every `keepRecentTokens` of the inputs. */
const SYSTEM_PROMPT_TOKENS = 1000;

function toSessionEvents(event: TraceEvent): SessionOutput['events'] {
  const t = event.timeMs;
  if (event.type === 'tool_run' || event.type === 'user_action') return [];
  if (event.type === 'recovery_cancelled') return [{ t, e: 'agent_settled' }];
  const recordedEvent = toRecordedEvent(event);
  if (event.type !== 'agent_end') return [recordedEvent];
  const { kind, delayMs, attempt } = event.decision ?? {};
  if (kind === 'retry') return [recordedEvent, { t, e: `retry:${attempt}`, delayMs }];
  if (kind === 'compaction') return [recordedEvent, { t, e: 'compaction_start' }];
  return delayMs === 0 ? [recordedEvent] : [recordedEvent, { t, e: 'agent_settled' }];
}

function describeRequest(trace: Trace, turn: TurnRecord): string[] {
  const { summary, messages } = buildModelContext(trace, turn);
  const labels = messages.map((message) =>
    message.role === 'toolResult' ? message.call.id : message.role === 'user' ? message.text : message.role,
  );
  return summary === undefined ? labels : [summary, ...labels];
}

/** Runs `input` through the session layer and the loop machine, and returns the result in a recording's format. */
export function simulateSession(input: SessionInput): SessionOutput {
  const trace = new Trace();
  const history = { trace, tokenCounter: new TokenCounter(trace, SYSTEM_PROMPT_TOKENS) };
  function planCompaction() {
    const firstKeptIndex = findOverflowBoundary(history, input.keepRecentTokens);
    return firstKeptIndex === undefined ? undefined : { firstKeptIndex, summary: 'summary' };
  }
  const environment = createLoopEnvironment(input);
  environment.createSession = (host) => new Session({ ...input.retry, planCompaction }, host);
  simulateTrace(input, environment, trace);
  const queuedMessages = getQueuedMessages(trace, trace.events.length).map(({ message }) => message);
  return {
    events: trace.events.flatMap(toSessionEvents),
    requests: trace.turns.filter((turn) => turn.pendingResponse).map((turn) => describeRequest(trace, turn)),
    queued: ['steer', 'followUp'].flatMap((via) =>
      queuedMessages.filter((message) => message.via === via).map(({ text }) => text),
    ),
  };
}
