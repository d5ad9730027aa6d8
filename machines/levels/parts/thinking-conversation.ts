import { chatCompletionsSerializer } from '../../provider/chat-completions/serializer.ts';
import { parseArguments } from '../../provider/json.ts';
import { messagesFormat } from '../../provider/messages/format.ts';
import { responsesFormat } from '../../provider/responses/format.ts';
import { ScriptedProvider, type ProviderTurn } from '../../provider/scripted-provider.ts';
import type { ProviderMessage, ProviderRequest, ProviderTool, Usage } from '../../provider/types.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { callLearner, type Procedure } from './part.ts';

/** The download takes the same `fields` from the learner's request. */
const APIS = {
  messages: {
    format: messagesFormat,
    exportName: 'createMessagesRequest',
    fields: ['system', 'messages', 'tools', 'cache_control'],
    outputKey: 'content',
  },
  responses: {
    format: responsesFormat,
    exportName: 'createResponsesRequest',
    fields: ['instructions', 'input', 'tools'],
    outputKey: 'output',
  },
};

export type ApiName = keyof typeof APIS;

/** Serializes `value` with sorted keys, and without cache breakpoints. */
const serializeJson = (value: unknown) =>
  JSON.stringify(value, (key, member) => {
    if (key === 'cache_control') return undefined;
    const isObject = member instanceof Object && !Array.isArray(member);
    return isObject
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member;
  });

/** Lists what the model reads apart from the system prompt, however it is grouped into messages and blocks. */
function listContent(messages: ProviderMessage[]) {
  const entries: string[] = [];
  for (const message of messages) {
    const { role, text } = message;
    if (role === 'tool') entries.push(`result of ${message.callId}: ${text}`);
    else if (role !== 'system' && text.trim())
      entries.push(`${entries.at(-1)?.startsWith(role) ? entries.pop() : `${role}:`} ${text}`);
    for (const call of role === 'assistant' ? message.calls : [])
      entries.push(`${call.id}: ${call.name} ${serializeJson(parseArguments(call.arguments) ?? {})}`);
  }
  return entries;
}

/** Plays the loop: it keeps a Chat Completions transcript, and sends what the learner's code makes of it. */
export class Conversation {
  tools: ProviderTool[];
  readonly #apiName: ApiName;
  readonly #provider: ScriptedProvider;
  readonly #messages: ProviderMessage[] = [];
  readonly #transcript: { role?: string; output?: object[] }[] = [];
  #requestCount = 0;

  constructor(apiName: ApiName, tools: ProviderTool[], seed: number) {
    this.tools = tools;
    this.#apiName = apiName;
    this.#provider = new ScriptedProvider(
      { turns: [] },
      { firstCallNumber: (seed % 90) + 1, acceptsMalformedArguments: true },
    );
  }

  appendMessage(message: ProviderMessage, fields: object = {}) {
    this.#messages.push(message);
    this.#transcript.push({ ...chatCompletionsSerializer.serializeMessages([message])[0], ...fields });
  }

  /** Appends the response and its calls' results. With `editedText`, the loop has replaced the response's text. */
  *playTurn(
    turn: ProviderTurn,
    result = 'ok',
    editedText?: string,
  ): Procedure<{ request: ProviderRequest; usage: Usage }> {
    const { format, exportName, fields, outputKey } = APIS[this.#apiName];
    this.#requestCount++;
    const tools = this.tools.map((tool) => ({ type: 'function', function: tool }));
    const returned = Object(yield* callLearner(exportName, this.#transcript, tools));
    const body = Object.fromEntries(fields.map((name) => [name, returned[name] || undefined]));
    const parsed = this.#provider.parseRequest({
      path: format.path,
      body: { ...body, model: 'scripted', max_tokens: 4096, store: false },
    });
    if (parsed.error) this.#fail('rejected', { reason: parsed.error.message });
    this.#checkContent(parsed.request);
    this.#checkTools(parsed.request, body.tools ?? []);
    this.#checkOutput(body.input ?? body.messages);

    const { response, httpResponse } = this.#provider.sendTurn(parsed, turn);
    const { text, calls, thinking, usage } = response;
    const output: object[] | undefined = thinking && Object(httpResponse.body)[outputKey];
    if (editedText)
      this.appendMessage(
        { role: 'assistant', text: '', calls: [] },
        { content: null, output: output?.slice(0, 1) },
      );
    this.appendMessage({ role: 'assistant', text: editedText ?? text, calls }, editedText ? {} : { output });
    for (const { id } of calls) this.appendMessage({ role: 'tool', callId: id, text: `${result} (${id})` });
    return { request: parsed.request, usage };
  }

  #fail(key: string, values: Record<string, string> = {}): never {
    throw new ScenarioFailure(`thinking.${key}`, { ...values, number: this.#requestCount });
  }

  #checkContent({ messages }: ProviderRequest) {
    const systemText = messages.flatMap(({ role, text }) => (role === 'system' ? [text] : [])).join('');
    for (const { role, text } of this.#messages)
      if (role === 'system' && !systemText.includes(text))
        this.#fail('noSystem', { expected: quoteValue(text) });
    const [actual, expected] = [listContent(messages), listContent(this.#messages)];
    const removeWhitespace = (text = '') => text.replace(/\s/g, '');
    for (let index = 0; index < Math.max(actual.length, expected.length); index++)
      if (removeWhitespace(actual[index]) !== removeWhitespace(expected[index]))
        this.#fail('wrongContent', {
          expected: quoteValue(expected[index]),
          actual: quoteValue(actual[index]),
        });
  }

  #checkTools({ tools }: ProviderRequest, sentTools: { strict?: unknown }[]) {
    const definitions = tools.map(serializeJson);
    for (const tool of this.tools)
      if (!definitions.includes(serializeJson(tool))) this.#fail('wrongTool', { name: tool.name });
    if (this.#apiName === 'responses' && sentTools.some(({ strict }) => strict !== false))
      this.#fail('strict');
  }

  /** The provider checks only the thinking. A hosted API also returns blocks and fields that ours does not. */
  #checkOutput(sentItems: { content?: unknown }[]) {
    const items = this.#apiName === 'messages' ? sentItems.flatMap(({ content }) => content) : sentItems;
    const sentJson = serializeJson(items);
    for (const { output } of this.#transcript)
      if (output && !sentJson.includes(serializeJson(output).slice(1, -1))) this.#fail('rebuiltOutput');
  }
}
