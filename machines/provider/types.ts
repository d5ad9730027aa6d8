import type { ProviderErrorName } from '../simulation/session/provider-errors.ts';
import type { ImageContent } from '../types/events.ts';

export interface ProviderCall {
  /** The id on the wire, such as `call_1`. */
  id: string;
  name: string;
  /** JSON text, which may be malformed. */
  arguments: string;
  /** A call of a custom tool. Its text is the `input` member of `arguments`. */
  isCustom?: boolean;
}

export interface Thinking {
  text: string;
  signature: string;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  thinking?: Thinking;
  calls: ProviderCall[];
}

/** An API-independent message. */
export type ProviderMessage =
  | { role: 'system'; text: string }
  | { role: 'user'; text: string; images?: ImageContent[] }
  | AssistantMessage
  | { role: 'tool'; callId: string; text: string; isError?: boolean; images?: ImageContent[] };

export interface ProviderTool {
  name: string;
  description?: string;
  parameters: Record<string, unknown>;
  /** A custom tool of the Responses API, which takes free-form text. */
  isCustom?: boolean;
}

export interface ProviderRequest {
  model: string;
  messages: ProviderMessage[];
  tools: ProviderTool[];
  isStreamed: boolean;
  /** Whether a stream reports its usage. */
  streamsUsage: boolean;
  /** Whether the response contains a turn's thinking. */
  returnsThinking: boolean;
  /** The prefixes that the request asks to cache, as message counts. 0 is the tools alone. */
  cacheBreakpoints: number[] | 'automatic';
}

/** What the model generated. */
export interface Completion extends Omit<AssistantMessage, 'role'> {
  stopReason: 'stop' | 'toolUse' | 'length' | 'refusal';
}

export interface Usage {
  /** Includes `cacheReadTokens` and `cacheWriteTokens`. */
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** Includes `thinkingTokens`. */
  outputTokens: number;
  thinkingTokens: number;
}

export interface ProviderResponse extends Completion {
  /** Unique among one provider's responses. */
  serialNumber: number;
  model: string;
  usage: Usage;
  interleavesCalls?: boolean;
}

/** An error from `PROVIDER_ERRORS` by `name`, or any other by `status`. `message` replaces the default one. */
export type ProviderError = { message?: string; detail?: string; retryAfterSeconds?: number } & (
  { name: ProviderErrorName; status?: undefined } | { status: number; name?: undefined }
);

/** A server-sent event. */
export interface StreamEvent {
  name?: string;
  data: object | '[DONE]';
  /** Whether `data` holds a fragment of text or of arguments. */
  isFragment?: boolean;
}

export interface HttpRequest {
  path: string;
  body: unknown;
}

export interface HttpResponse {
  /** 0 is a connection error: the connection closes after `events`, or before any response if there are none. */
  status: number;
  headers: Record<string, string>;
  body: object;
  /** Sent in place of `body` if the request is streamed. */
  events?: StreamEvent[];
}

export interface RequestPreamble {
  model: string;
  systemPrompt?: string;
  tools: ProviderTool[];
}

/** Converts API-independent data to the JSON of one API. Pages import this without the rest of a `WireFormat`. */
export interface Serializer {
  path: string;
  callIdPrefix: string;
  /** The key of the request's array of messages. */
  messagesKey: 'messages' | 'input';
  /** Returns a request's fields, and the items that precede the conversation in its array of messages. */
  serializePreamble: (preamble: RequestPreamble) => { fields: object; items: object[] };
  /** The item count can differ from the message count, because the APIs group calls and results differently. */
  serializeMessages: (messages: ProviderMessage[]) => object[];
  /** Returns the fields of a response body that hold `completion`. */
  serializeCompletion: (completion: Completion) => object;
}

/** What a server needs to answer the requests of one API. */
export interface ServerFormat extends Pick<Serializer, 'callIdPrefix'> {
  /** Throws a `RequestError` if `body` violates a rule that is specific to this API. */
  parseRequest: (body: unknown) => ProviderRequest;
  serializeResponse: (response: ProviderResponse) => object;
  serializeStream: (response: ProviderResponse, request: ProviderRequest) => StreamEvent[];
  serializeError: (error: ProviderError) => HttpResponse;
}

export interface WireFormat extends Serializer, ServerFormat {}

export type FormatResolver = (path: string) => ServerFormat | undefined;
