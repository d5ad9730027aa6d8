import type OpenAI from 'openai';
import type { Message, ToolCall } from '../types.ts';

export type ChatRequest = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** One model response, whichever API produced it. */
export interface Reply {
  text: string;
  thinking: string;
  refusal?: string;
  toolCalls: ToolCall[];
  finishReason: OpenAI.ChatCompletion.Choice['finish_reason'];
  /** `input` excludes the tokens that were read from the cache or written to it. */
  usage?: { input: number; output: number; cacheRead: number; cacheWrite: number };
}

/** Translates the loop's Chat Completions requests to one API. */
export interface Api {
  sdk: Pick<OpenAI, 'baseURL'> & {
    get<T>(url: string, options: { timeout: number }): Promise<T>;
    post(url: string, options: { body: object }): Promise<unknown>;
  };
  /** Queries the API's models endpoint. Returns the context window if the endpoint reports it. */
  connect(): Promise<number | undefined>;
  /** Returns undefined if the stream ends before the response is complete. */
  streamReply(
    request: ChatRequest,
    onText: (text: string) => void,
    signal: AbortSignal,
  ): Promise<Reply | undefined>;
}

export const METADATA_OPTIONS = { timeout: 15_000 };

export const getText = ({ content }: Message) =>
  typeof content === 'string'
    ? content
    : (content ?? []).map((part) => ('text' in part ? part.text : '')).join('');

export const getToolCalls = (message: Message) =>
  (message.role === 'assistant' ? (message.tool_calls ?? []) : []) as ToolCall[];

/** Returns a copy of `message` whose content is a string, and whose role is not developer. */
export function normalizeMessage(message: Message) {
  const toolCalls = getToolCalls(message).map(({ id, function: call }) =>
    createToolCall(id, call.name, call.arguments),
  );
  return {
    role: message.role === 'developer' ? 'system' : message.role,
    content: getText(message),
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
    ...(message.role === 'tool' && { tool_call_id: message.tool_call_id }),
  };
}

/** Returns the request's function tools, each with a description and an object schema. */
export const normalizeTools = ({ tools = [] }: ChatRequest) =>
  tools
    .filter((tool) => tool.type === 'function')
    .map(({ type, function: definition }) => ({
      type,
      function: { description: '', ...definition, parameters: { ...definition.parameters, type: 'object' } },
    }));

/** Omits a field whose value is empty. `Params` is the SDK's type for a request. */
export const pickFields = <Params>(body: object, names: (keyof Params & string)[]) =>
  Object.fromEntries(
    Object.entries(body).filter(
      ([name, value]) => names.includes(name as never) && value && value.length !== 0,
    ),
  ) as Params;

export const createToolCall = (id: string, name: string, json: string): ToolCall => ({
  id,
  type: 'function',
  function: { name, arguments: json },
});

/** Returns an empty object if `json` is not a JSON object. */
export function parseArguments(json: string): object {
  try {
    const value: unknown = JSON.parse(json);
    return value && typeof value === 'object' && !Array.isArray(value) ? value : {};
  } catch {
    return {};
  }
}
