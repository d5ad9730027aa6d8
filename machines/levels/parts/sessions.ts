import { ScriptedProvider } from '../../provider/scripted-provider.ts';
import { quoteValue, ScenarioFailure } from '../failure.ts';
import { isSuccessClaim } from '../rules/success-claim.ts';
import {
  callLearner,
  createAsyncFunction,
  createObject,
  HostError,
  LearnerFunction,
  type Part,
  type Procedure,
} from './part.ts';

type Message = { role: string; content: string | null; tool_call_id?: string; tool_calls?: object[] };

const NOT_RUN_CLAIM =
  /(\bnot|\bnever|n't) (been )?(run|ran|executed?|started)\b|\b(failed|retry|try again)\b/i;
const UNCERTAINTY =
  /\b(unknown|unclear|uncertain|known?|may|might|could|possibl[ey]|whether|if|check|verify)\b/i;

const createPrompt = (content: string): Message => ({ role: 'user', content });
const createResult = (id: string): Message => ({ role: 'tool', tool_call_id: id, content: `Saved ${id}` });
const createResponse = (...calls: [id: string, name: string, args: object][]): Message => ({
  role: 'assistant',
  content: null,
  tool_calls: calls.map(([id, name, args]) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  })),
});

const createEntries = (seed: number, separator = ' ') => [
  createPrompt(`Import feed ${seed}.\nKeep the café${separator}posts.`),
  createResponse([`call_${seed}`, 'bash', { command: 'ls' }]),
  createResult(`call_${seed}`),
];
const serializeEntries = (entries: unknown[]) =>
  entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');

/** Returns JSON with sorted keys, so that equal values have equal text. */
const canonicalize = (value: unknown) =>
  JSON.stringify(value, (_, item) =>
    item?.constructor === Object
      ? Object.fromEntries(
          Object.keys(item)
            .sort()
            .map((key) => [key, item[key]]),
        )
      : item,
  );

function parseLine(line: string): unknown[] {
  try {
    return [JSON.parse(line)];
  } catch {
    return [];
  }
}

/** Returns the file's text after the learner's writer has appended `entries` to `text`. */
function* appendEntries(text: string, entries: object[]): Procedure<string> {
  const file = createObject({ read: () => text, append: (suffix: string) => void (text += suffix) });
  const writer = yield* callLearner('createWriter', file);
  if (!(writer instanceof LearnerFunction))
    throw new ScenarioFailure('sessions.noWriter', { actual: quoteValue(writer) });
  for (const entry of entries) {
    const previousText = text;
    const expected = canonicalize([...text.split('\n').flatMap(parseLine), entry]);
    yield* callLearner(writer, entry);
    if (canonicalize(text.split('\n').flatMap(parseLine)) === expected) continue;
    const isJoined = /[^\n]$/.test(previousText) && text[previousText.length] === '{';
    throw new ScenarioFailure(isJoined ? 'sessions.joinedLine' : 'sessions.notOneLine', {
      actual: quoteValue(text.slice(-60)),
    });
  }
  return text;
}

function* checkEntries(text: string, expected: object[], key = 'wrongEntries'): Procedure {
  const ending = yield { target: 'readEntries', args: [text] };
  if ('error' in ending) throw new ScenarioFailure('sessions.unreadable', { error: ending.error });
  if (canonicalize(ending.value) === canonicalize(expected)) return;
  throw new ScenarioFailure(`sessions.${key}`, {
    expectedCount: expected.length,
    actual: quoteValue(ending.value),
  });
}

/** Repairs `saved`, and sends it to the provider with a new prompt. Returns a function that finds a result's text. */
function* resumeSession(saved: Message[], seed: number): Procedure<(id: string) => string> {
  const executedNames: string[] = [];
  const createTool = (name: string, isReadOnly: boolean) =>
    createObject({
      isReadOnly,
      run: createAsyncFunction((args: { path?: string }) => {
        if (!isReadOnly) executedNames.push(name);
        if (args?.path === 'missing.txt') throw new HostError('missing.txt does not exist');
        return `Contents ${seed} of ${args?.path}`;
      }),
    });
  const access = { read: true, [`find_${seed}`]: true, bash: false, [`send_${seed}`]: false };
  const tools = Object.fromEntries(
    Object.entries(access).map(([name, flag]) => [name, createTool(name, flag)]),
  );
  const value = yield* callLearner('repairTranscript', saved, tools);
  if (executedNames[0]) throw new ScenarioFailure('sessions.repeatedEffect', { name: executedNames[0] });
  if (!Array.isArray(value))
    throw new ScenarioFailure('sessions.noTranscript', { actual: quoteValue(value) });
  const messages: Message[] = value.map((message) => Object(message));
  const serialized = messages.map(canonicalize);
  let index = 0;
  for (const message of saved) {
    index = serialized.indexOf(canonicalize(message), message.role === 'tool' ? 0 : index);
    if (index < 0) throw new ScenarioFailure('sessions.messageLost', { message: quoteValue(message) });
  }
  const body = { model: 'scripted', messages: [...messages, createPrompt('Continue.')] };
  const { error } = new ScriptedProvider({ turns: [] }).parseRequest({ path: '/v1/chat/completions', body });
  if (error) throw new ScenarioFailure('sessions.rejected', { reason: error.message });
  return (id) => String(messages.find((message) => message.tool_call_id === id)?.content);
}

export const sessionsPart: Part = {
  fileNames: { python: 'session_store.py', javascript: 'session-store.ts' },
  tests: {
    *append({ seed }) {
      const entries = [{ type: 'session', version: 3 }, ...createEntries(seed)];
      const text = yield* appendEntries(yield* appendEntries('', entries.slice(0, 2)), entries.slice(2));
      yield* checkEntries(text, entries);
      yield* checkEntries('', []);
      // U+2028 is valid in a JSON string, but Python's `splitlines` splits at it.
      const unicodeEntries = createEntries(seed, '\u2028');
      yield* checkEntries(serializeEntries(unicodeEntries), unicodeEntries, 'lineSeparator');
    },
    *truncatedLine({ seed }) {
      const entries = createEntries(seed);
      const text = serializeEntries(entries);
      yield* checkEntries(text.slice(0, -3 - (seed % 20)), entries.slice(0, -1));
      yield* checkEntries(text.slice(0, -1), entries);
    },
    *appendAfterTruncation({ seed }) {
      const [entries, prompt] = [createEntries(seed), createPrompt('Continue.')];
      const text = yield* appendEntries(serializeEntries(entries).slice(0, -3 - (seed % 20)), [prompt]);
      yield* checkEntries(text, [...entries.slice(0, -1), prompt], 'stoppedAtTruncation');
      yield* appendEntries(serializeEntries(entries).slice(0, -1), [prompt]);
    },
    *crashInBatch({ seed }) {
      const response = createResponse(
        ['call_a', 'read', { path: 'a.txt' }],
        ['call_b', 'read', { path: 'b.txt' }],
        ['call_c', `find_${seed}`, { path: 'c.txt' }],
        ['call_d', 'read', { path: 'missing.txt' }],
      );
      const getResult = yield* resumeSession(
        [...createEntries(seed), response, createResult('call_b')],
        seed,
      );
      const expectedTexts = {
        call_a: `${seed} of a.txt`,
        call_c: `${seed} of c.txt`,
        call_d: 'does not exist',
      };
      for (const [id, expected] of Object.entries(expectedTexts))
        if (!getResult(id).includes(expected))
          throw new ScenarioFailure('sessions.notRecovered', { id, actual: quoteValue(getResult(id)) });
    },
    *sideEffect({ seed }) {
      const response = createResponse(
        ['call_a', 'bash', { command: 'echo entry >> feeds.txt' }],
        ['call_b', `send_${seed}`, { text: 'Imported.' }],
        ['call_c', 'removed_tool', {}],
      );
      const getResult = yield* resumeSession([...createEntries(seed), response], seed);
      for (const text of ['call_a', 'call_b'].map(getResult))
        if (!text.trim() || isSuccessClaim(text) || (NOT_RUN_CLAIM.test(text) && !UNCERTAINTY.test(text)))
          throw new ScenarioFailure('sessions.falseOutcome', { actual: quoteValue(text) });
    },
    *earlierCrash({ seed }) {
      const response = createResponse(
        ['call_a', 'bash', { command: 'ls' }],
        ['call_b', 'bash', { command: 'make' }],
      );
      yield* resumeSession(
        [createPrompt('Build.'), response, createResult('call_a'), ...createEntries(seed)],
        seed,
      );
    },
  },
};
