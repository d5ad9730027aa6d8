import { ScenarioFailure } from '../failure.ts';
import type { RuleFactory } from './rule.ts';

/** A loop must retry at least this often before it gives up, and must give up within `MAX_RETRY_COUNT`. */
const MIN_RETRY_COUNT = 3;
export const MAX_RETRY_COUNT = 10;
/** The most by which the first wait may exceed `Retry-After`, or zero without that header. */
const MAX_FIRST_BACKOFF_SECONDS = 60;
/** The least total of the first `MIN_RETRY_COUNT` backoffs. It is low enough for full jitter. */
const MIN_TOTAL_BACKOFF_MS = 20;

/** The statuses that OpenAI's SDKs retry. 0 is a connection error. */
const isRetryable = (status: number) => [0, 408, 409, 429].includes(status) || status >= 500;
const formatStatus = (status: number) => status || 'connection';
const toSeconds = (durationMs: number) => Math.round(durationMs) / 1000;

/** How a loop reacts to consecutive provider errors. The waits between two requests count as one. */
export const createRetryRule: RuleFactory = (state) => {
  let waitedMs = 0;
  /** The wait before each retry so far that had no `Retry-After`. */
  let backoffsMs: number[] = [];

  function verifyBackoff(status: string | number) {
    if (waitedMs <= 0) throw new ScenarioFailure('retriedAtOnce', { status });
    if (backoffsMs.push(waitedMs) !== MIN_RETRY_COUNT) return;
    // With jitter a wait may be shorter than the previous one, so only constant waits are rejected.
    if (new Set(backoffsMs).size === 1)
      throw new ScenarioFailure('noBackoff', { seconds: toSeconds(waitedMs) });
    const totalMs = backoffsMs.reduce((sum, durationMs) => sum + durationMs);
    if (totalMs < MIN_TOTAL_BACKOFF_MS)
      throw new ScenarioFailure('backoffTooShort', { seconds: toSeconds(totalMs) });
  }

  return {
    observeWait(durationMs) {
      waitedMs += durationMs;
    },
    verifyRequest() {
      const error = state.errors.at(-1);
      if (!error) return;
      const [status, seconds] = [formatStatus(error.status), toSeconds(waitedMs)];
      const { retryAfterSeconds } = error;
      const limit = (retryAfterSeconds ?? 0) + MAX_FIRST_BACKOFF_SECONDS;
      if (!isRetryable(error.status)) throw new ScenarioFailure('retriedFatal', { status });
      if (state.errors.length === 1 && seconds > limit)
        throw new ScenarioFailure('backoffTooLong', { seconds, limit });
      if (state.errors.length > MAX_RETRY_COUNT)
        throw new ScenarioFailure('retriedForever', { status, limit: MAX_RETRY_COUNT });
      if (retryAfterSeconds !== undefined && seconds < retryAfterSeconds)
        throw new ScenarioFailure('retriedEarly', { expected: retryAfterSeconds, actual: seconds });
    },
    verifyTranscript() {
      const error = state.errors.at(-1);
      if (!error) backoffsMs = [];
      else if (error.retryAfterSeconds === undefined) verifyBackoff(formatStatus(error.status));
      waitedMs = 0;
    },
    verifyEnding({ reason }) {
      const error = state.errors.at(-1);
      if (!error) return false;
      const [status, count] = [formatStatus(error.status), state.errors.length - 1];
      if (isRetryable(error.status) && count < MIN_RETRY_COUNT)
        throw new ScenarioFailure('gaveUp', { status, count, limit: MIN_RETRY_COUNT });
      if (reason !== 'error') throw new ScenarioFailure('errorHidden', { status });
      return true;
    },
  };
};
