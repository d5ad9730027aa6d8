import { Field, readTool } from '#machines/provider/field.ts';
import type { FormatResolver, ProviderMessage, ProviderResponse } from '#machines/provider/types.ts';

const PATH_PATTERN = /^\/v1beta\/models\/([^/:]+):(generateContent|streamGenerateContent)$/;

/** Returns a message for each function response of `content`, and one for its other parts. */
function readContent(content: Field, role: 'system' | 'user' | 'assistant'): ProviderMessage[] {
  const parts = content.getMember('parts').readOptionalArray();
  const listMembers = (key: string) =>
    parts.map((part) => part.getMember(key)).filter(({ isPresent }) => isPresent);
  const text = listMembers('text')
    .map((field) => field.readString())
    .join('');
  const calls = listMembers('functionCall').map((call) => ({
    id: call.getMember('id').readString(),
    name: call.getMember('name').readString(),
    arguments: JSON.stringify(call.getMember('args').readObject()),
  }));
  if (role === 'assistant') return [{ role, text, calls }];
  const results = listMembers('functionResponse').map((result) => ({
    role: 'tool' as const,
    callId: result.getMember('id').readString(),
    text: Object.values(result.getMember('response').readObject()).join('\n'),
  }));
  return text ? [...results, { role, text }] : results;
}

function serializeResponse({ model, text, calls, usage }: ProviderResponse) {
  const callParts = calls.map(({ id, name, arguments: json }) => ({
    functionCall: { id, name, args: JSON.parse(json) },
  }));
  return {
    candidates: [{ content: { role: 'model', parts: [{ text }, ...callParts] }, finishReason: 'STOP' }],
    modelVersion: model,
    usageMetadata: {
      promptTokenCount: usage.inputTokens,
      cachedContentTokenCount: usage.cacheReadTokens,
      candidatesTokenCount: usage.outputTokens,
      totalTokenCount: usage.inputTokens + usage.outputTokens,
    },
  };
}

/** The subset of the Gemini API that Gemini CLI needs: text and function calls, with a stream of one event. */
export const findGeminiFormat: FormatResolver = (path) => {
  const [, model, method] = PATH_PATTERN.exec(path) ?? [];
  if (!model) return undefined;
  return {
    callIdPrefix: 'call_',
    parseRequest(json) {
      const body = new Field(json);
      const messages = body
        .getMember('contents')
        .readNonEmptyArray()
        .flatMap((content) =>
          readContent(content, content.getMember('role').value === 'model' ? 'assistant' : 'user'),
        );
      return {
        model,
        messages: [...readContent(body.getMember('systemInstruction'), 'system'), ...messages],
        tools: body
          .getMember('tools')
          .readOptionalArray()
          .flatMap((tool) => tool.getMember('functionDeclarations').readOptionalArray())
          .map((declaration) => readTool(declaration, 'parametersJsonSchema')),
        isStreamed: method === 'streamGenerateContent',
        streamsUsage: true,
        returnsThinking: false,
        cacheBreakpoints: 'automatic',
      };
    },
    serializeResponse,
    serializeStream: (response) => [{ data: serializeResponse(response) }],
    serializeError: ({ status = 400, message }) => ({
      status,
      headers: {},
      body: { error: { code: status, message } },
    }),
  };
};
