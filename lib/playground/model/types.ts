import type { Completion, ProviderMessage, ProviderTool, Usage } from '#machines/provider/types.ts';

export interface ModelRequest {
  /** May start with a system message. Tool calls keep the ids that the model gave them. */
  messages: ProviderMessage[];
  tools: ProviderTool[];
}

export interface StreamOptions {
  signal: AbortSignal;
  /** Each callback receives the next fragment. */
  onText?: (fragment: string) => void;
  onThinking?: (fragment: string) => void;
}

export interface ModelResponse extends Omit<Completion, 'thinking'> {
  /** For display. The client itself sends signed and encrypted thinking back with later requests. */
  thinking: string;
  /** Undefined if the server reported none. */
  usage?: Usage;
}

export interface ModelClient {
  /** Makes one request, without retries. Rejects with a `ModelError`, or with `signal.reason` after an abort. */
  streamResponse(request: ModelRequest, options: StreamOptions): Promise<ModelResponse>;
}

export type ModelErrorKind =
  | 'invalidAddress'
  | 'insecureAddress'
  | 'missingModel'
  | 'missingKey'
  | 'invalidKey'
  | 'rejectedKey'
  | 'unreachable'
  | 'redirect'
  | 'rateLimit'
  | 'quota'
  | 'droppedStream'
  | 'noToolSupport'
  | 'notFound'
  | 'overflow'
  | 'server'
  | 'rejectedRequest';

/** `kind` is a key of `modelErrorStrings`, and `values` fills its placeholders. `message` is the server's, redacted. */
export class ModelError extends Error {
  readonly kind: ModelErrorKind;
  readonly values: { origin: string; model: string; status: number };
  readonly retryAfterSeconds?: number;

  constructor(kind: ModelErrorKind, values: ModelError['values'], message = '', retryAfterSeconds?: number) {
    super(message);
    this.kind = kind;
    this.values = values;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}
