import type OpenAI from 'openai';
import { serializeOpenAiError } from '../errors.ts';
import { Field, readContent, readImageUrl, readRefusalPart, readTextPart, readTool } from '../field.ts';
import { mergeSequences, splitText } from '../fragments.ts';
import { rejectRequest } from '../request-error.ts';
import type {
  ProviderCall,
  ProviderMessage,
  ProviderRequest,
  ProviderResponse,
  StreamEvent,
  Usage,
  WireFormat,
} from '../types.ts';
import { chatCompletionsSerializer, FINISH_REASONS } from './serializer.ts';

/** From GPT-5.6, this API rejects function tools unless reasoning is off. */
function isReasoningModel(model: string): boolean {
  const [, major = 0, minor = 0] = /^gpt-(\d)(?:\.(\d+))?(?!\d)/.exec(model) ?? [];
  return Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 6);
}

function readFunction(field: Field): Field {
  field.getMember('type').readEnum(['function']);
  return field.getMember('function');
}

const readCall = (call: Field): ProviderCall => ({
  id: call.getMember('id').readString(),
  name: readFunction(call).getMember('name').readString(),
  arguments: readFunction(call).getMember('arguments').readString(),
});

function readMessage(message: Field): ProviderMessage {
  const role = message.getMember('role').readEnum(['system', 'developer', 'user', 'assistant', 'tool']);
  const content = message.getMember('content');
  if (role === 'user')
    return {
      role,
      ...readContent(content, {
        text: readTextPart,
        image_url: (part) => readImageUrl(part.getMember('image_url').getMember('url')),
      }),
    };
  if (role === 'assistant') {
    const toolCalls = message.getMember('tool_calls');
    const calls = toolCalls.isPresent ? toolCalls.readNonEmptyArray().map(readCall) : [];
    const refusal = message.getMember('refusal').readOptionalString();
    if (!content.isPresent && (calls.length > 0 || refusal)) return { role, text: refusal ?? '', calls };
    return { role, ...readContent(content, { text: readTextPart, refusal: readRefusalPart }), calls };
  }
  const { text } = readContent(content, { text: readTextPart });
  return role === 'tool'
    ? { role, callId: message.getMember('tool_call_id').readString(), text }
    : { role: 'system', text };
}

function parseRequest(json: unknown): ProviderRequest {
  const body = new Field(json);
  const model = body.getMember('model').readString();
  const messages = body.getMember('messages').readNonEmptyArray().map(readMessage);
  const tools = body
    .getMember('tools')
    .readOptionalArray()
    .map((tool) => readTool(readFunction(tool)));
  if (tools.length > 0 && isReasoningModel(model) && body.getMember('reasoning_effort').value !== 'none')
    rejectRequest(
      `function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. Use /v1/responses, or set reasoning_effort to "none"`,
    );
  return {
    model,
    messages,
    tools,
    isStreamed: body.getMember('stream').value === true,
    streamsUsage: body.getMember('stream_options').getMember('include_usage').value === true,
    returnsThinking: false,
    cacheBreakpoints: 'automatic',
  };
}

const serializeUsage = (usage: Usage): OpenAI.CompletionUsage => ({
  prompt_tokens: usage.inputTokens,
  completion_tokens: usage.outputTokens,
  total_tokens: usage.inputTokens + usage.outputTokens,
  prompt_tokens_details: { cached_tokens: usage.cacheReadTokens },
  completion_tokens_details: { reasoning_tokens: usage.thinkingTokens },
});

const createEnvelope = ({ serialNumber, model }: ProviderResponse) => ({
  id: `chatcmpl-${serialNumber}`,
  created: 0,
  model,
});

const serializeResponse = (response: ProviderResponse): OpenAI.ChatCompletion => ({
  ...createEnvelope(response),
  object: 'chat.completion',
  choices: chatCompletionsSerializer
    .serializeCompletion(response)
    .choices.map((choice, index) => ({ index, ...choice, logprobs: null })),
  usage: serializeUsage(response.usage),
});

function serializeStream(response: ProviderResponse, { streamsUsage }: ProviderRequest): StreamEvent[] {
  type Choice = OpenAI.ChatCompletionChunk.Choice;
  const envelope = { ...createEnvelope(response), object: 'chat.completion.chunk' };
  const createChunk = (
    delta: Choice['delta'],
    finishReason: Choice['finish_reason'] = null,
  ): StreamEvent => ({
    data: { ...envelope, choices: [{ index: 0, delta, logprobs: null, finish_reason: finishReason }] },
  });
  const createFragment = (delta: Choice['delta']) => ({ ...createChunk(delta), isFragment: true });
  const textKey = response.stopReason === 'refusal' ? 'refusal' : 'content';
  const callSequences = response.calls.map(({ id, name, arguments: json }, index) => [
    createChunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
    ...splitText(json).map((text) =>
      createFragment({ tool_calls: [{ index, function: { arguments: text } }] }),
    ),
  ]);
  return [
    createChunk({ role: 'assistant', content: null, refusal: null, ...(response.text && { [textKey]: '' }) }),
    ...splitText(response.text).map((text) => createFragment({ [textKey]: text })),
    ...mergeSequences(callSequences, response.interleavesCalls),
    createChunk({}, FINISH_REASONS[response.stopReason]),
    ...(streamsUsage ? [{ data: { ...envelope, choices: [], usage: serializeUsage(response.usage) } }] : []),
    { data: '[DONE]' },
  ];
}

export const chatCompletionsFormat: WireFormat = {
  ...chatCompletionsSerializer,
  parseRequest,
  serializeResponse,
  serializeStream,
  serializeError: serializeOpenAiError,
};
