import { ScenarioFailure } from '../failure.ts';
import type { Part, Procedure, TestContext } from './part.ts';
import { Conversation, type ApiName } from './thinking-conversation.ts';

const MIN_HIT_PERCENT = 80;
const CACHED_TURN_COUNT = 12;

const TOOLS = Object.entries({ read: 'path', bash: 'command', grep: 'pattern' }).map(([name, parameter]) => ({
  name,
  description: `Runs ${name}.`,
  parameters: { type: 'object', properties: { [parameter]: { type: 'string' } } },
}));
const CLOSING_TURN = { text: 'Done.', calls: [] };

const createRead = (path: string) => ({ tool: 'read', args: { path } });

function startConversation(apiName: ApiName, seed: number, systemPrompt = `You work on project ${seed}.`) {
  const conversation = new Conversation(apiName, TOOLS, seed);
  conversation.appendMessage({ role: 'system', text: systemPrompt });
  conversation.appendMessage({ role: 'user', text: `Fix issue ${seed}.` });
  return conversation;
}

function* testBatch(apiName: ApiName, seed: number): Procedure {
  const conversation = startConversation(apiName, seed);
  yield* conversation.playTurn({ calls: [createRead(`a${seed}.py`)] });
  yield* conversation.playTurn({ text: 'I need two more files.', calls: ['b.py', 'c.py'].map(createRead) });
  conversation.appendMessage({ role: 'user', text: 'Do not edit c.py.' });
  yield* conversation.playTurn(CLOSING_TURN);
}

function* testThinking(apiName: ApiName, seed: number): Procedure {
  const conversation = startConversation(apiName, seed);
  const createTurn = (path: string) => ({
    thinking: `The bug may be on line ${seed} of ${path}.\n`,
    text: `I will read ${path}.`,
    calls: [createRead(path)],
  });
  yield* conversation.playTurn(createTurn('a.py'));
  yield* conversation.playTurn(createTurn('b.py'), 'ok', 'Reading.');
  yield* conversation.playTurn(CLOSING_TURN);
}

function* testEdgeCases(apiName: ApiName, seed: number): Procedure {
  const conversation = new Conversation(apiName, [], seed);
  conversation.appendMessage({ role: 'user', text: `Summarize issue ${seed}.` });
  yield* conversation.playTurn({ calls: [] });
  conversation.appendMessage({ role: 'user', text: 'Continue.' });
  conversation.tools = TOOLS;
  const calls = ['{"path": "a', '["a.py"]'].map((rawArguments) => ({ ...createRead(''), rawArguments }));
  yield* conversation.playTurn({ text: '\n', calls }, 'Invalid arguments.');
  yield* conversation.playTurn(CLOSING_TURN);
}

function* testCache(apiName: ApiName, seed: number): Procedure {
  const conversation = startConversation(apiName, seed, 'Follow the style guide. '.repeat(200));
  let [inputTokens, readTokens] = [0, 0];
  const [toolLists, systemPrompts] = [new Set<string>(), new Set<string>()];
  for (let index = 0; index < CACHED_TURN_COUNT; index++) {
    conversation.tools = [...conversation.tools.slice(1), ...conversation.tools.slice(0, 1)];
    const turn = { thinking: `Next is file ${index}.`, calls: [createRead(`${index}.py`)] };
    const { request, usage } = yield* conversation.playTurn(turn, `value = ${index}\n`.repeat(150));
    toolLists.add(JSON.stringify(request.tools));
    systemPrompts.add(JSON.stringify(request.messages.filter(({ role }) => role === 'system')));
    inputTokens += usage.inputTokens;
    readTokens += usage.cacheReadTokens;
  }
  const actual = Math.floor((100 * readTokens) / inputTokens);
  if (actual >= MIN_HIT_PERCENT) return;
  const values = { actual, expected: MIN_HIT_PERCENT };
  if (toolLists.size > 1) throw new ScenarioFailure('thinking.toolsChanged', values);
  if (systemPrompts.size > 1) throw new ScenarioFailure('thinking.systemChanged', values);
  throw new ScenarioFailure(`thinking.${apiName}HitRate`, values);
}

const TESTS = { Batch: testBatch, Thinking: testThinking, EdgeCases: testEdgeCases, Cache: testCache };

/** Each test runs on each API, as in `messagesBatch`. */
export const thinkingPart: Part = {
  fileNames: { python: 'thinking.py', javascript: 'thinking.ts' },
  tests: Object.fromEntries(
    (['messages', 'responses'] as const).flatMap((apiName) =>
      Object.entries(TESTS).map(([name, runTest]) => [
        apiName + name,
        ({ seed }: TestContext) => runTest(apiName, seed),
      ]),
    ),
  ),
};
