// Holds a conversation through an official SDK, and sends each response back as the SDK returned it.
// sdk_client.py does the same in Python.
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';

export interface Job {
  api: keyof typeof CONVERSATIONS;
  origin: string;
  isStreamed: boolean;
  requestCount: number;
}

const MODEL = 'scripted';
const PROMPT = { role: 'user', content: 'Go.' } as const;
const SCHEMA = { type: 'object', properties: { path: { type: 'string' } } } as const;

const createOpenAiClient = (origin: string) =>
  new OpenAI({ baseURL: `${origin}/v1`, apiKey: 'unused', maxRetries: 0 });

function startChatCompletions(origin: string, isStreamed: boolean) {
  const { completions } = createOpenAiClient(origin).chat;
  const messages: OpenAI.ChatCompletionMessageParam[] = [PROMPT];
  const request = {
    model: MODEL,
    messages,
    tools: [{ type: 'function' as const, function: { name: 'read', parameters: SCHEMA } }],
  };
  return async () => {
    const { choices, usage } = isStreamed
      ? await completions
          .stream({ ...request, stream_options: { include_usage: true } })
          .finalChatCompletion()
      : await completions.create(request);
    const { message, finish_reason: stopReason } = choices[0]!;
    const calls = (message.tool_calls ?? []).filter((call) => call.type === 'function');
    messages.push(
      message,
      ...calls.map(({ id }) => ({ role: 'tool' as const, tool_call_id: id, content: 'ok' })),
    );
    if (calls.length === 0) messages.push(PROMPT);
    return {
      text: message.content ?? message.refusal ?? '',
      args: calls.map((call) => JSON.parse(call.function.arguments)),
      stopReason: message.refusal ? 'refusal' : stopReason,
      cachedTokens: usage?.prompt_tokens_details?.cached_tokens,
    };
  };
}

function startResponses(origin: string, isStreamed: boolean) {
  const { responses } = createOpenAiClient(origin);
  const input: OpenAI.Responses.ResponseInput = [PROMPT];
  const request = {
    model: MODEL,
    input,
    store: false,
    tools: [{ type: 'function' as const, name: 'read', parameters: SCHEMA, strict: false }],
  };
  return async () => {
    const response: OpenAI.Responses.Response = isStreamed
      ? await responses.stream(request).finalResponse()
      : await responses.create(request);
    const { output } = response;
    const calls = output.filter((item) => item.type === 'function_call');
    input.push(
      ...(output as OpenAI.Responses.ResponseInput),
      ...calls.map(({ call_id }) => ({ type: 'function_call_output' as const, call_id, output: 'ok' })),
    );
    if (calls.length === 0) input.push(PROMPT);
    const refusal = output
      .flatMap((item) => (item.type === 'message' ? item.content : []))
      .find((part) => part.type === 'refusal');
    return {
      text: refusal?.refusal ?? response.output_text,
      thinking: output.find((item) => item.type === 'reasoning')?.summary[0]?.text,
      args: calls.map((call) => JSON.parse(call.arguments)),
      stopReason: refusal ? 'refusal' : (response.incomplete_details?.reason ?? response.status),
      cachedTokens: response.usage?.input_tokens_details.cached_tokens,
    };
  };
}

function startMessages(origin: string, isStreamed: boolean) {
  const client = new Anthropic({ baseURL: origin, apiKey: 'unused', maxRetries: 0 });
  const messages: Anthropic.MessageParam[] = [PROMPT];
  const request = {
    model: MODEL,
    max_tokens: 1000,
    messages,
    tools: [{ name: 'read', input_schema: SCHEMA }],
    cache_control: { type: 'ephemeral' as const },
  };
  return async () => {
    const message: Anthropic.Message = isStreamed
      ? await client.messages.stream(request).finalMessage()
      : await client.messages.create(request);
    const { content } = message;
    const calls = content.filter((block) => block.type === 'tool_use');
    const results = calls.map(({ id }) => ({ type: 'tool_result' as const, tool_use_id: id, content: 'ok' }));
    messages.push(
      { role: 'assistant', content },
      calls.length > 0 ? { role: 'user', content: results } : PROMPT,
    );
    return {
      text: content.find((block) => block.type === 'text')?.text ?? '',
      thinking: content.find((block) => block.type === 'thinking')?.thinking,
      args: calls.map(({ input }) => input),
      stopReason: message.stop_reason,
      cachedTokens: message.usage.cache_read_input_tokens,
    };
  };
}

const CONVERSATIONS = {
  chatCompletions: startChatCompletions,
  responses: startResponses,
  messages: startMessages,
};

/** Returns the outcome of each request. */
export async function runJob({ api, origin, isStreamed, requestCount }: Job): Promise<object[]> {
  const sendRequest = CONVERSATIONS[api](origin, isStreamed);
  const outcomes: object[] = [];
  while (outcomes.length < requestCount)
    outcomes.push(
      await sendRequest().catch((error) => ({
        error: error.constructor.name,
        message: `${error.message} ${error.cause?.message ?? ''}`,
        status: error.status ?? 0,
        retryAfter: error.headers?.get('retry-after') ?? null,
      })),
    );
  return outcomes;
}
