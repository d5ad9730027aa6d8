import type {
  Compaction,
  ModelResponse,
  SessionDecision,
  TraceEvent,
  UserAction,
} from '../../types/events.ts';
import type { RetrySettings } from '../../types/run-script.ts';
import type { SessionHost, SessionLayer } from '../environment.ts';
import { getErrorCategory, type ErrorCategory } from './provider-errors.ts';

const MAX_BACKOFF_MS = 60_000;
/** The simulated duration of the model call that writes the summary. */
export const COMPACTION_DURATION_MS = 3000;

export interface SessionSettings extends RetrySettings {
  /** Returns `undefined` if the context has no message that a summary could replace. */
  planCompaction: () => Compaction | undefined;
}

/** The retries and the overflow recovery of Pi's `AgentSession`, which resumes the loop after a provider error. */
export class Session implements SessionLayer {
  readonly #settings: SessionSettings;
  readonly #host: SessionHost;
  #lastResponse?: ModelResponse;
  #retryCount = 0;
  /** Reset by a user message or a successful response, so that only consecutive overflows end the run. */
  #hasAttemptedCompaction = false;
  /** Defined while a backoff or a compaction is in progress. */
  #cancelTimer?: () => void;

  constructor(settings: SessionSettings, host: SessionHost) {
    this.#settings = settings;
    this.#host = host;
  }

  handleEvent(event: TraceEvent) {
    if (event.type === 'user_message') this.#hasAttemptedCompaction = false;
    if (event.type === 'assistant_end') {
      this.#lastResponse = event.response;
      if (event.response.stopReason === 'error') return;
      this.#retryCount = 0;
      this.#hasAttemptedCompaction = false;
    }
    if (event.type !== 'agent_end' || this.#host.getContext().isAborted) return;
    const category = getErrorCategory(this.#lastResponse?.error);
    if (category) event.decision = this.#handleError(category);
  }

  interceptAction(action: UserAction): boolean {
    if (!this.#cancelTimer) return false;
    // The session is busy, so it rejects a prompt although the loop is idle.
    if (action !== 'escape' && action !== 'abort') return action === 'prompt';
    this.#cancelTimer();
    this.#cancelTimer = undefined;
    this.#retryCount = 0;
    // Escape cancels only the wait, so a queued message still resumes the loop.
    if (action === 'escape' && this.#hasQueuedMessages())
      this.#host.send({ type: 'resume', queue: 'steering' });
    else this.#host.recordEvent({ type: 'recovery_cancelled', run: this.#host.getContext().runCount });
    return true;
  }

  #handleError(category: ErrorCategory): SessionDecision {
    const { maxRetries, baseDelayMs, planCompaction } = this.#settings;
    if (category === 'transient' && this.#retryCount < maxRetries) {
      const delayMs = Math.min(baseDelayMs * 2 ** this.#retryCount, MAX_BACKOFF_MS);
      this.#scheduleRetry(delayMs);
      return { kind: 'retry', delayMs, attempt: ++this.#retryCount };
    }
    this.#retryCount = 0;
    if (category === 'transient') return this.#skipRecovery('retryLimit');
    if (category === 'permanent') return this.#skipRecovery('permanentError');
    if (this.#hasAttemptedCompaction) return this.#skipRecovery('repeatedOverflow');
    this.#hasAttemptedCompaction = true;
    const compaction = planCompaction();
    if (!compaction) return this.#skipRecovery('nothingToCompact');
    this.#scheduleRetry(COMPACTION_DURATION_MS, compaction);
    return { kind: 'compaction', delayMs: COMPACTION_DURATION_MS };
  }

  #scheduleRetry(delayMs: number, compaction?: Compaction) {
    const { clock, recordEvent, send } = this.#host;
    this.#cancelTimer = clock.setTimeout(delayMs, () => {
      this.#cancelTimer = undefined;
      if (compaction) recordEvent({ type: 'compaction', ...compaction });
      clock.queueMicrotask(() => send({ type: 'resume', queue: 'steering' }));
    });
  }

  /** Ends the run, unless a message is queued. */
  #skipRecovery(kind: SessionDecision['kind']): SessionDecision {
    if (!this.#hasQueuedMessages()) return { kind };
    const { clock, getContext, send } = this.#host;
    // Pi hides an overflow before it plans the compaction. The turn is then unfinished, so a follow-up still waits.
    const queue = kind === 'nothingToCompact' || getContext().steering.length > 0 ? 'steering' : 'followUp';
    clock.queueMicrotask(() => send({ type: 'resume', queue }));
    return { kind, delayMs: 0 };
  }

  #hasQueuedMessages(): boolean {
    const { steering, followUp } = this.#host.getContext();
    return steering.length + followUp.length > 0;
  }
}
