import type OpenAI from 'openai';
import { chatCompletionsFormat } from '../../provider/chat-completions/format.ts';
import { ScriptedProvider, type ProviderTurn } from '../../provider/scripted-provider.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { HostError, HostValue, type Part, type Procedure } from './part.ts';

const CONNECTION_ERROR = 'The connection was reset.';

type Chunk = OpenAI.ChatCompletionChunk;

/** Rewrites a stream as another server would send it. */
type Dialect = (chunks: Chunk[], completion: OpenAI.ChatCompletion) => Chunk[];

/** `reset` and `end` drop the stream before its last fragment, with and without an exception. */
type Interruption = 'reset' | 'end' | 'abort';

const createRead = (path: string) => ({ tool: 'read', args: { path } });
const createBatchTurn = (seed: number): ProviderTurn => ({
  text: `I will read the ${seed} lines of café.md first.`,
  calls: [
    createRead('a.md'),
    createRead(`docs/notes-${seed}/café.md`),
    { tool: 'bash', args: { command: `ls ${seed}` } },
  ],
});

const omitEmptyFields: Dialect = (chunks) =>
  JSON.parse(JSON.stringify(chunks, (_key, value) => (value === null || value === '' ? undefined : value)));

const NULL_FIELDS = {
  choices: { usage: null },
  delta: { content: null, tool_calls: null },
  function: { name: null },
};
const addNullFields: Dialect = (chunks) =>
  JSON.parse(JSON.stringify(chunks), (key, value) => {
    if (key === 'delta' || key === 'function') return { ...NULL_FIELDS[key], ...value };
    if (value?.choices) return { ...NULL_FIELDS.choices, ...value };
    return value?.function ? { id: null, type: null, ...value } : value;
  });

const mergeChunks: Dialect = (_chunks, { choices, ...completion }) => [
  {
    ...completion,
    object: 'chat.completion.chunk',
    choices: choices.map(({ message, ...choice }) => ({
      ...choice,
      delta: {
        content: message.content,
        tool_calls: message.tool_calls?.map((call, index) => ({ ...Object(call), index })),
      },
    })),
  },
];

function requestStream(turn: ProviderTurn, seed: number, isDropped: boolean) {
  const errors = isDropped ? [{ status: 0, dropsStream: true }] : [];
  const provider = new ScriptedProvider(
    { turns: [{ ...turn, errors }] },
    { firstCallNumber: (seed % 90) + 1 },
  );
  const { body, events = [] } = provider.handleRequest({
    path: chatCompletionsFormat.path,
    body: {
      model: 'scripted',
      messages: [{ role: 'user', content: 'Read the notes.' }],
      stream: true,
      stream_options: { include_usage: true },
    },
  });
  const chunks = events.flatMap(({ data }) => (data === '[DONE]' ? [] : [data as Chunk]));
  return { completion: body as OpenAI.ChatCompletion, chunks };
}

function checkField(field: string, actual: unknown, expected: unknown, key = 'wrongField') {
  if (JSON.stringify(actual) !== JSON.stringify(expected))
    throw new ScenarioFailure(`streaming.${key}`, {
      field,
      actual: quoteValue(actual),
      expected: quoteValue(expected),
    });
}

/** `completion` is the same response, as the provider sends it without `stream`. */
function checkReply(value: unknown, { choices: [choice], usage }: OpenAI.ChatCompletion) {
  const reply = Object(value);
  if (!('finish_reason' in reply))
    throw new ScenarioFailure('streaming.noReply', { actual: quoteValue(value) });
  checkField('content', reply.content ?? '', choice?.message.content ?? '');
  checkField('finish_reason', reply.finish_reason, choice?.finish_reason);
  const [calls, expectedCalls] = [reply.tool_calls ?? [], choice?.message.tool_calls ?? []];
  if (!Array.isArray(calls)) checkField('tool_calls', calls, expectedCalls);
  checkField('tool_calls', calls.length, expectedCalls.length, 'wrongCallCount');
  for (const [index, expected] of expectedCalls.entries()) {
    const [call, field] = [Object(calls[index]), `tool_calls[${index}]`];
    const { name, arguments: json } = Object(expected).function;
    checkField(`${field}.id`, call.id, expected.id, 'wrongHeader');
    checkField(`${field}.type`, call.type, expected.type, 'wrongHeader');
    checkField(`${field}.function.name`, call.function?.name, name, 'wrongHeader');
    checkField(`${field}.function.arguments`, call.function?.arguments, json, 'wrongArguments');
  }
  for (const name of ['prompt_tokens', 'completion_tokens'] as const)
    checkField(`usage.${name}`, reply.usage?.[name], usage?.[name], 'wrongUsage');
}

function* testStream(
  turn: ProviderTurn,
  seed: number,
  { interruption, dialect }: { interruption?: Interruption; dialect?: Dialect } = {},
): Procedure {
  const { completion, chunks: sentChunks } = requestStream(
    turn,
    seed,
    interruption === 'reset' || interruption === 'end',
  );
  const chunks = dialect?.(sentChunks, completion) ?? sentChunks;
  const abortIndex = interruption === 'abort' ? 3 + (seed % 5) : Infinity;
  let [readCount, sentText, shownText, isClosed] = [0, '', '', false];
  const checkShownText = () => checkField('', shownText, sentText, 'textNotShown');
  const isAborted = () => readCount >= abortIndex;
  function readChunk() {
    if (isClosed) return null;
    if (!isAborted()) checkShownText();
    if (readCount > abortIndex) throw new ScenarioFailure('streaming.readAfterAbort');
    const chunk = chunks[readCount++];
    if (!chunk && interruption === 'reset') throw new HostError(CONNECTION_ERROR);
    sentText += chunk?.choices[0]?.delta.content ?? '';
    return chunk ?? null;
  }
  function showText(text: unknown) {
    if (typeof text !== 'string')
      throw new ScenarioFailure('streaming.notText', { actual: quoteValue(text) });
    shownText += text;
  }
  const stream = new HostValue('stream', { readChunk, close: () => void (isClosed = true) });

  const ending = yield { target: 'assembleReply', args: [stream, showText, isAborted] };

  if (!('value' in ending)) {
    const { error, line = 0 } = ending;
    if ([`Error: ${CONNECTION_ERROR}`, `RuntimeError: ${CONNECTION_ERROR}`].includes(error)) return;
    const isUsageChunk = chunks[readCount - 1]?.choices.length === 0;
    const key = isUsageChunk ? 'streaming.usageChunk' : 'exceptionAtLine';
    throw new ScenarioFailure(line ? key : 'exception', { error, line });
  }
  if (!interruption) {
    checkReply(ending.value, completion);
    return checkShownText();
  }
  if (ending.value !== null) throw new ScenarioFailure(`streaming.${interruption}Ignored`);
  if (interruption === 'abort' && !isClosed) throw new ScenarioFailure('streaming.notClosed');
}

export const streamingPart: Part = {
  fileNames: { python: 'streaming.py', javascript: 'streaming.ts' },
  tests: {
    text: ({ seed }) =>
      testStream({ text: `All ${seed} tests pass, so the fix is complete.`, calls: [] }, seed),
    calls: ({ seed }) => testStream(createBatchTurn(seed), seed),
    interleaved: ({ seed }) => testStream({ ...createBatchTurn(seed), interleavesCalls: true }, seed),
    absentFields: ({ seed }) => testStream(createBatchTurn(seed), seed, { dialect: omitEmptyFields }),
    nullFields: ({ seed }) => testStream(createBatchTurn(seed), seed, { dialect: addNullFields }),
    oneChunk: ({ seed }) => testStream(createBatchTurn(seed), seed, { dialect: mergeChunks }),
    cutOff: ({ seed }) =>
      testStream(
        { isCutOff: true, calls: [{ ...createRead(''), rawArguments: `{"path": "notes-${seed}` }] },
        seed,
      ),
    reset: ({ seed }) => testStream(createBatchTurn(seed), seed, { interruption: 'reset' }),
    end: ({ seed }) => testStream(createBatchTurn(seed), seed, { interruption: 'end' }),
    abort: ({ seed }) => testStream(createBatchTurn(seed), seed, { interruption: 'abort' }),
  },
};
