import type { RequestError } from '../provider/request-error.ts';

/** Interface string keys. */
export type FailureKey =
  | Exclude<RequestError['key'], 'overflow'>
  | 'noTools'
  | 'noPrompt'
  | 'onlySystemMessage'
  | 'systemMessageLost'
  | 'userMessageLost'
  | 'historyLost'
  | 'falseSuccess'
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
  | 'executedAfterConfirmation'
  | 'retriedAfterAbort'
  | 'requestAfterAbort'
  | 'requestAfterEnd'
  | 'steeringMissing'
  | 'followUpMissing'
  | 'followUpEarly'
  | 'retriedFatal'
  | 'retriedAtOnce'
  | 'retriedEarly'
  | 'noBackoff'
  | 'backoffTooLong'
  | 'backoffTooShort'
  | 'retriedForever'
  | 'gaveUp'
  | 'errorHidden'
  | 'contextOverflow'
  | 'stepLimitExceeded'
  | 'repeatUnchecked'
  | 'noRequest'
  | 'returnedEarly'
  | 'stoppedEarly'
  | 'falseRepeat'
  | 'cutOffHidden'
  | 'refusalHidden'
  | 'wrongText'
  | 'wrongReason'
  | 'exception'
  | 'exceptionAtLine'
  | 'endlessLoop'
  | 'timedOut'
  // The key of a part's message starts with the part's name.
  | `${string}.${string}`;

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
