import { serializeAnthropicError } from '../errors.ts';
import {
  Field,
  joinParts,
  readContent,
  readPart,
  readTextPart,
  readTool,
  type PartReaders,
} from '../field.ts';
import { createTypedEvent, splitText } from '../fragments.ts';
import { rejectRequest } from '../request-error.ts';
import type {
  AssistantMessage,
  ProviderMessage,
  ProviderRequest,
  ProviderResponse,
  StreamEvent,
  WireFormat,
} from '../types.ts';
import { messagesSerializer } from './serializer.ts';

const MAX_CACHE_BREAKPOINTS = 4;

const readTextBlock = (block: Field) =>
  readTextPart(block).trim() ? readTextPart(block) : block.reject('must contain non-whitespace text');

const USER_READERS: PartReaders = {
  text: readTextBlock,
  image(block) {
    const source = block.getMember('source');
    if (source.getMember('type').value === 'url')
      return { mimeType: '', data: source.getMember('url').readString() };
    return {
      mimeType: source.getMember('media_type').readString(),
      data: source.getMember('data').readString(),
    };
  },
};

const hasCacheControl = (field: Field) => field.getMember('cache_control').isPresent;
const isResult = (block: Field) => block.getMember('type').value === 'tool_result';

/** A string is shorthand for one text block. */
const readBlocks = (content: Field) =>
  typeof content.value === 'string'
    ? [new Field({ type: 'text', text: content.value }, content.path)]
    : content.readNonEmptyArray();

function readAssistantMessage(blocks: Field[]): AssistantMessage {
  const message: AssistantMessage = { role: 'assistant', text: '', calls: [] };
  for (const block of blocks) {
    const type = block.getMember('type').readEnum(['thinking', 'text', 'tool_use']);
    const readString = (key: string) => block.getMember(key).readString();
    if (type === 'text') message.text += readTextBlock(block);
    else if (type === 'tool_use')
      message.calls.push({
        id: readString('id'),
        name: readString('name'),
        arguments: JSON.stringify(block.getMember('input').readObject()),
      });
    else if (block !== blocks[0]) block.reject('is a thinking block, so it must be the first block');
    else message.thinking = { text: readString('thinking'), signature: readString('signature') };
  }
  return message;
}

function readResult(block: Field): ProviderMessage {
  const content = block.getMember('content');
  const isEmpty = !content.isPresent || (Array.isArray(content.value) && content.value.length === 0);
  return {
    role: 'tool',
    callId: block.getMember('tool_use_id').readString(),
    ...(isEmpty ? { text: '' } : readContent(content, USER_READERS)),
    ...(block.getMember('is_error').value === true && { isError: true }),
  };
}

function parseRequest(json: unknown): ProviderRequest {
  const body = new Field(json);
  const model = body.getMember('model').readString();
  const maxTokens = body.getMember('max_tokens');
  if (!Number.isInteger(maxTokens.value) || Number(maxTokens.value) < 0)
    maxTokens.reject('must be a non-negative integer');
  const toolFields = body.getMember('tools').readOptionalArray();
  const cacheBreakpoints = toolFields.filter(hasCacheControl).map(() => 0);
  const messages: ProviderMessage[] = [];
  function appendMessage(message: ProviderMessage, blocks: Field[]) {
    messages.push(message);
    cacheBreakpoints.push(...blocks.filter(hasCacheControl).map(() => messages.length));
  }

  const system = body.getMember('system');
  if (system.value)
    for (const block of Array.isArray(system.value) ? system.readOptionalArray() : readBlocks(system))
      appendMessage({ role: 'system', text: readTextBlock(block) }, [block]);
  for (const message of body.getMember('messages').readNonEmptyArray()) {
    const role = message.getMember('role').readEnum(['user', 'assistant']);
    const blocks = readBlocks(message.getMember('content'));
    if (role === 'assistant') {
      appendMessage(readAssistantMessage(blocks), blocks);
      continue;
    }
    const results = blocks.filter(isResult);
    const otherBlocks = blocks.slice(results.length);
    if (otherBlocks.some(isResult)) message.reject('must have its tool_result blocks before any other block');
    if (results.length > 0 && messages.at(-1)?.role === 'tool')
      message.reject(
        'has tool_result blocks, which must all be in the one user message that follows their tool_use blocks',
      );
    for (const block of results) appendMessage(readResult(block), [block]);
    if (otherBlocks.length > 0)
      appendMessage(
        { role, ...joinParts(otherBlocks.map((block) => readPart(block, USER_READERS))) },
        otherBlocks,
      );
  }
  if (hasCacheControl(body) && cacheBreakpoints.at(-1) !== messages.length)
    cacheBreakpoints.push(messages.length);
  if (cacheBreakpoints.length > MAX_CACHE_BREAKPOINTS)
    rejectRequest(
      `at most ${MAX_CACHE_BREAKPOINTS} blocks may have cache_control, and ${cacheBreakpoints.length} do`,
    );
  return {
    model,
    messages,
    tools: toolFields.map((tool) => {
      // A tool with another `type` is one that Anthropic defines.
      if ((tool.getMember('type').value ?? 'custom') === 'custom')
        tool.getMember('input_schema').readObject();
      return readTool(tool, 'input_schema');
    }),
    isStreamed: body.getMember('stream').value === true,
    streamsUsage: true,
    returnsThinking: body.getMember('thinking').getMember('type').value !== 'disabled',
    cacheBreakpoints,
  };
}

function serializeResponse(response: ProviderResponse) {
  const { inputTokens, cacheReadTokens, cacheWriteTokens, outputTokens } = response.usage;
  return {
    id: `msg_${response.serialNumber}`,
    type: 'message',
    model: response.model,
    ...messagesSerializer.serializeCompletion(response),
    stop_sequence: null,
    usage: {
      input_tokens: inputTokens - cacheReadTokens - cacheWriteTokens,
      cache_creation_input_tokens: cacheWriteTokens,
      cache_read_input_tokens: cacheReadTokens,
      output_tokens: outputTokens,
    },
  };
}

/** Each block ends before the next starts, so calls never interleave. */
function serializeStream(response: ProviderResponse): StreamEvent[] {
  const body = serializeResponse(response);
  const firstCallIndex = body.content.length - response.calls.length;
  const blockEvents = body.content.flatMap((block, index) => {
    const createDeltas = (type: string, key: string, texts: string[]) =>
      texts.map((text) =>
        createTypedEvent('content_block_delta', { index, delta: { type, [key]: text } }, true),
      );
    const wrapEvents = (initialFields: object, events: StreamEvent[]) => [
      createTypedEvent('content_block_start', { index, content_block: { ...block, ...initialFields } }),
      ...events,
      createTypedEvent('content_block_stop', { index }),
    ];
    if (block.type === 'text')
      return wrapEvents({ text: '' }, createDeltas('text_delta', 'text', splitText(block.text)));
    if (block.type === 'thinking')
      return wrapEvents({ thinking: '', signature: '' }, [
        ...createDeltas('thinking_delta', 'thinking', splitText(block.thinking)),
        ...createDeltas('signature_delta', 'signature', [block.signature]),
      ]);
    const json = response.calls[index - firstCallIndex]?.arguments ?? '';
    return wrapEvents({ input: {} }, createDeltas('input_json_delta', 'partial_json', splitText(json)));
  });
  return [
    createTypedEvent('message_start', {
      message: { ...body, content: [], stop_reason: null, usage: { ...body.usage, output_tokens: 0 } },
    }),
    createTypedEvent('ping'),
    ...blockEvents,
    createTypedEvent('message_delta', {
      delta: { stop_reason: body.stop_reason, stop_sequence: null },
      usage: body.usage,
    }),
    createTypedEvent('message_stop'),
  ];
}

export const messagesFormat: WireFormat = {
  ...messagesSerializer,
  parseRequest,
  serializeResponse,
  serializeStream,
  serializeError: serializeAnthropicError,
};
