type RequestErrorKey =
  | 'invalidRequest'
  | 'missingResult'
  | 'orphanResult'
  | 'malformedArguments'
  | 'missingThinking'
  | 'modifiedThinking'
  | 'overflow';

/** Why a request is rejected. `message` is the text of the error response, and `values` are its parameters. */
export class RequestError extends Error {
  readonly key: RequestErrorKey;
  readonly values: Record<string, string | number>;

  constructor(key: RequestErrorKey, values: RequestError['values'], message: string) {
    super(message);
    this.key = key;
    this.values = values;
  }
}

export function rejectRequest(reason: string): never {
  throw new RequestError('invalidRequest', { reason }, `Invalid request: ${reason}.`);
}
