import type { RequestError } from './chat.ts';

/** Interface string keys. */
export type FailureKey =
  | RequestError['key']
  | 'noTools'
  | 'noPrompt'
  | 'historyLost'
  | 'notExecuted'
  | 'wrongResult'
  | 'emptyResult'
  | 'toolNotNamed'
  | 'truncatedTooMuch'
  | 'truncatedSilently'
  | 'unexpectedExecution'
  | 'executedTwice'
  | 'executedDenied'
  | 'askedNeedlessly'
  | 'executedAfterAbort'
  | 'requestAfterAbort'
  | 'requestAfterEnd'
  | 'steeringMissing'
  | 'followUpMissing'
  | 'followUpEarly'
  | 'retriedFatal'
  | 'retriedAtOnce'
  | 'retriedEarly'
  | 'noBackoff'
  | 'retriedForever'
  | 'gaveUp'
  | 'errorHidden'
  | 'contextOverflow'
  | 'stepLimitExceeded'
  | 'repeatUnchecked'
  | 'noRequest'
  | 'returnedEarly'
  | 'stoppedEarly'
  | 'wrongText'
  | 'wrongReason'
  | 'exception'
  | 'exceptionAtLine'
  | 'endlessLoop'
  | 'timedOut';

export interface Failure {
  key: FailureKey;
  values: Record<string, string | number>;
}

/** Ends a scenario at the first difference between the expected and the actual behaviour. */
export class ScenarioFailure extends Error {
  readonly failure: Failure;

  constructor(key: FailureKey, values: Failure['values'] = {}) {
    super(key);
    this.failure = { key, values };
  }
}

const MAX_QUOTED_LENGTH = 80;

export function quoteValue(value: unknown): string {
  const json = JSON.stringify(value ?? null);
  return json.length > MAX_QUOTED_LENGTH ? `${json.slice(0, MAX_QUOTED_LENGTH)}…` : json;
}
