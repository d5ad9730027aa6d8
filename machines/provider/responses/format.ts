import { serializeOpenAiError } from '../errors.ts';
import {
  Field,
  readContent,
  readImageUrl,
  readRefusalPart,
  readTextPart,
  readTool,
  type PartReaders,
} from '../field.ts';
import { createTypedEvent, mergeSequences, splitText } from '../fragments.ts';
import type {
  AssistantMessage,
  ProviderMessage,
  ProviderRequest,
  ProviderResponse,
  ProviderTool,
  StreamEvent,
  Thinking,
  WireFormat,
} from '../types.ts';
import { REASONING_ID_PREFIX, responsesSerializer } from './serializer.ts';

const INPUT_READERS: PartReaders = {
  input_text: readTextPart,
  input_image: (part) => readImageUrl(part.getMember('image_url')),
};
const AGENT_MESSAGE_READERS: PartReaders = {
  input_text: readTextPart,
  encrypted_content: (part) => part.getMember('encrypted_content').readString(),
};
const ITEM_ID_PREFIXES = { message: 'msg', function_call: 'fc', custom_tool_call: 'ctc' };
const OUTPUT_READERS: PartReaders = { output_text: readTextPart, refusal: readRefusalPart };

/** The id alone identifies a stored item. With `store: false`, only `encrypted_content` does. */
function readReasoning(item: Field, isStored: boolean): Thinking {
  const encryptedContent = item.getMember('encrypted_content');
  return {
    text: item.getMember('summary').readOptionalArray().map(readTextPart).join(''),
    signature:
      isStored && !encryptedContent.isPresent
        ? item.getMember('id').readString().slice(REASONING_ID_PREFIX.length)
        : encryptedContent.readString(),
  };
}

/** Merges consecutive reasoning, assistant and call items into one assistant message. */
function readInput(input: Field, isStored: boolean): ProviderMessage[] {
  if (typeof input.value === 'string') return [{ role: 'user', text: input.value }];
  const messages: ProviderMessage[] = [];
  function getAssistantMessage(): AssistantMessage {
    const lastMessage = messages.at(-1);
    if (lastMessage?.role === 'assistant') return lastMessage;
    const message: AssistantMessage = { role: 'assistant', text: '', calls: [] };
    messages.push(message);
    return message;
  }
  for (const item of input.readNonEmptyArray()) {
    const typeField = item.getMember('type');
    const type = typeField.isPresent
      ? typeField.readEnum([
          'message',
          'reasoning',
          'function_call',
          'function_call_output',
          'custom_tool_call',
          'custom_tool_call_output',
          'additional_tools',
          'agent_message',
        ])
      : 'message';
    if (type === 'additional_tools') continue;
    const readString = (key: string) => item.getMember(key).readString();
    if (type === 'reasoning') getAssistantMessage().thinking = readReasoning(item, isStored);
    else if (type === 'function_call')
      getAssistantMessage().calls.push({
        id: readString('call_id'),
        name: readString('name'),
        arguments: readString('arguments'),
      });
    else if (type === 'custom_tool_call')
      getAssistantMessage().calls.push({
        id: readString('call_id'),
        name: readString('name'),
        arguments: JSON.stringify({ input: readString('input') }),
        isCustom: true,
      });
    else if (type === 'function_call_output' || type === 'custom_tool_call_output')
      messages.push({
        role: 'tool',
        callId: readString('call_id'),
        ...readContent(item.getMember('output'), INPUT_READERS),
      });
    else if (type === 'agent_message')
      messages.push({ role: 'user', ...readContent(item.getMember('content'), AGENT_MESSAGE_READERS) });
    else {
      const role = item.getMember('role').readEnum(['system', 'developer', 'user', 'assistant']);
      const content = readContent(
        item.getMember('content'),
        role === 'assistant' ? OUTPUT_READERS : INPUT_READERS,
      );
      if (role === 'assistant') getAssistantMessage().text += content.text;
      else messages.push({ role: role === 'user' ? role : 'system', ...content });
    }
  }
  return messages;
}

/** Reads the `tools` of a request, an `additional_tools` item or a namespace. Built-in tools have no name or schema. */
const readTools = (parent: Field): ProviderTool[] =>
  parent
    .getMember('tools')
    .readOptionalArray()
    .flatMap((tool) => {
      const type = tool.getMember('type').readString();
      if (type === 'namespace') return readTools(tool);
      if (type === 'custom') return { ...readTool(tool), isCustom: true };
      return type === 'function' ? readTool(tool) : [];
    });

function parseRequest(json: unknown): ProviderRequest {
  const body = new Field(json);
  const model = body.getMember('model').readString();
  for (const field of ['previous_response_id', 'conversation'].map((key) => body.getMember(key)))
    if (field.isPresent)
      field.reject('is not supported by the scripted provider. Send the whole conversation in input');
  const instructions = body.getMember('instructions').readOptionalString();
  const input = body.getMember('input');
  const messages = readInput(input, body.getMember('store').value !== false);
  const toolItems = (Array.isArray(input.value) ? input.readOptionalArray() : []).filter(
    (item) => item.getMember('type').value === 'additional_tools',
  );
  return {
    model,
    messages: instructions ? [{ role: 'system', text: instructions }, ...messages] : messages,
    tools: [body, ...toolItems].flatMap(readTools),
    isStreamed: body.getMember('stream').value === true,
    streamsUsage: true,
    returnsThinking: body.getMember('reasoning').getMember('effort').value !== 'none',
    cacheBreakpoints: 'automatic',
  };
}

function serializeResponse(response: ProviderResponse) {
  const { serialNumber, model, usage } = response;
  const { output, ...outcome } = responsesSerializer.serializeCompletion(response);
  return {
    id: `resp_${serialNumber}`,
    object: 'response',
    created_at: 0,
    model,
    error: null,
    incomplete_details: null,
    ...outcome,
    output: output.map((item, index) =>
      item.type === 'reasoning'
        ? item
        : {
            id: `${ITEM_ID_PREFIXES[item.type]}_${serialNumber}_${index}`,
            status: index === output.length - 1 ? outcome.status : 'completed',
            ...item,
          },
    ),
    usage: {
      input_tokens: usage.inputTokens,
      input_tokens_details: { cached_tokens: usage.cacheReadTokens },
      output_tokens: usage.outputTokens,
      output_tokens_details: { reasoning_tokens: usage.thinkingTokens },
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}

type OutputItem = ReturnType<typeof serializeResponse>['output'][number];

function streamItem(item: OutputItem, outputIndex: number): StreamEvent[] {
  const createEvent = (type: string, fields: object, isFragment = false) =>
    createTypedEvent(
      `response.${type}`,
      { item_id: item.id, output_index: outputIndex, ...fields },
      isFragment,
    );
  const streamText = (type: string, key: string, text: string, fields: object) => [
    ...splitText(text).map((delta) => createEvent(`${type}.delta`, { ...fields, delta }, true)),
    createEvent(`${type}.done`, { ...fields, [key]: text }),
  ];
  const streamPart = (
    partType: string,
    textType: string,
    part: { text: string } | { refusal: string },
    fields: object,
  ) => {
    const [key, text] = 'refusal' in part ? ['refusal', part.refusal] : ['text', part.text];
    return [
      createEvent(`${partType}.added`, { ...fields, part: { ...part, [key]: '' } }),
      ...streamText(textType, key, text, fields),
      createEvent(`${partType}.done`, { ...fields, part }),
    ];
  };
  const wrapEvents = (initialFields: object, events: StreamEvent[]) => [
    createTypedEvent('response.output_item.added', {
      output_index: outputIndex,
      item: { ...item, ...initialFields },
    }),
    ...events,
    createTypedEvent('response.output_item.done', { output_index: outputIndex, item }),
  ];
  if (item.type === 'reasoning')
    return wrapEvents(
      { summary: [] },
      item.summary.flatMap((part, index) =>
        streamPart('reasoning_summary_part', 'reasoning_summary_text', part, { summary_index: index }),
      ),
    );
  if (item.type === 'message')
    return wrapEvents(
      { status: 'in_progress', content: [] },
      item.content.flatMap((part, index) =>
        streamPart('content_part', part.type, part, { content_index: index }),
      ),
    );
  if (item.type === 'custom_tool_call')
    return wrapEvents(
      { status: 'in_progress', input: '' },
      streamText('custom_tool_call_input', 'input', item.input, {}),
    );
  return wrapEvents(
    { status: 'in_progress', arguments: '' },
    streamText('function_call_arguments', 'arguments', item.arguments, {}),
  );
}

function serializeStream(response: ProviderResponse): StreamEvent[] {
  const body = serializeResponse(response);
  const initialBody = { ...body, status: 'in_progress', incomplete_details: null, output: [], usage: null };
  const sequences = body.output.map(streamItem);
  const firstCallIndex = sequences.length - response.calls.length;
  return [
    createTypedEvent('response.created', { response: initialBody }),
    createTypedEvent('response.in_progress', { response: initialBody }),
    ...sequences.slice(0, firstCallIndex).flat(),
    ...mergeSequences(sequences.slice(firstCallIndex), response.interleavesCalls),
    createTypedEvent(`response.${body.status}`, { response: body }),
  ].map((event, index) => ({ ...event, data: { ...Object(event.data), sequence_number: index } }));
}

export const responsesFormat: WireFormat = {
  ...responsesSerializer,
  parseRequest,
  serializeResponse,
  serializeStream,
  serializeError: serializeOpenAiError,
};
