import { describe, expect, test, vi } from 'vitest';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readLevel } from '#compiler/resources/levels/read.ts';
import { createNodeEngines } from '#compiler/runtime/node-runner.ts';
import { replayLoop } from '#workers/shell/levels/replay-loop.ts';
import { ownLoopStrings } from '../../i18n/own-loop.ts';
import { createTranslator } from '../../i18n/translator.ts';
import { ModelError } from '../model/types.ts';
import { LiveSession } from '../run/session.ts';
import { DEFAULT_POLICY } from '../run/types.ts';
import { createOwnLoopDriver } from './driver.ts';

vi.setConfig({ testTimeout: 60_000 });

const engines = createNodeEngines();
const t = createTranslator(ownLoopStrings, { language: 'en', strings: {} });
const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);
const { solution } = readLevel(resources, 'context-window').level;
const WORKSPACE = { name: 'w', title: 'W', language: 'python', prompt: '', files: { 'a.txt': 'Alpha' } };

const createCall = (name, args) => ({
  text: '',
  calls: [{ id: 'call_1', name, arguments: JSON.stringify(args) }],
  stopReason: 'toolUse',
  usage: { inputTokens: 100, outputTokens: 10 },
});
const READ = createCall('read', { path: 'a.txt' });
const ANSWER = { text: 'Done.', calls: [], stopReason: 'stop' };

/** Each reply is a response, an error, or a function of the session that returns one. The last one repeats. */
function createRunner(language, code, replies, policy = {}) {
  const session = LiveSession.create(WORKSPACE);
  const requests = [];
  async function streamResponse({ messages }) {
    const entry = replies[requests.push(messages) - 1] ?? replies.at(-1);
    const reply = typeof entry === 'function' ? entry(session) : entry;
    if (reply instanceof Error) throw reply;
    return reply;
  }
  const services = {
    client: { streamResponse },
    describeError: String,
    redactSecrets: String,
    modelName: 'm',
  };
  session.setPolicy({ ...DEFAULT_POLICY, ...policy });
  return async (prompt = 'Go.') => {
    const driver = createOwnLoopDriver({
      language,
      code,
      t,
      replayLoop: (replay) => replayLoop(replay, engines),
    });
    session.startRun(prompt, services, driver);
    await new Promise((resolve) =>
      session.log.subscribe(() => (session.log.isRunning ? session.answerGate(false) : resolve())),
    );
    const { events, calls } = session.log.getPlayback().trace;
    const failure = events.find(({ type }) => type === 'custom_entry')?.text;
    return { requests, calls, failure, stoppedBy: events.at(-1).stoppedBy };
  };
}

describe.each(['python', 'javascript'])('the example solution in %s', (language) => {
  const runSolution = (...args) => createRunner(language, solution[language], ...args);

  test('sends a result and a steering message, and keeps the conversation for the next run', async () => {
    const runLoop = runSolution([(session) => (session.enqueueMessage('steer', 'Be brief.'), READ), ANSWER]);

    await runLoop();
    const { requests, failure } = await runLoop('Again.');

    const expectedTexts = ['Go.', '', 'Alpha', 'Be brief.', 'Done.', 'Again.'];
    expect(failure).toBeUndefined();
    expect(requests.map((messages) => messages.slice(1).map(({ text }) => text))).toEqual(
      [1, 4, 6].map((length) => expectedTexts.slice(0, length)),
    );
  });

  test('retries a rate limit', async () => {
    const { requests, failure } = await runSolution([
      new ModelError('rateLimit', { status: 429 }, '', 0.01),
      ANSWER,
    ])();

    expect([requests.length, failure]).toEqual([2, undefined]);
  });
});

const UNGUARDED_LOOP = `export async function runAgent(client, tools, prompt) {
  for (;;) {
    const { choices } = await client.chat.completions.create({ messages: [{ role: 'user', content: prompt }] });
    const { name, arguments: json } = choices[0].message.tool_calls[0].function;
    await tools[name].run(JSON.parse(json)).catch(() => {});
  }
}`;

test.each([
  ['steps', { maxTurns: 3 }, 3],
  ['cost', { maxTokens: 200 }, 2],
])('the %s limit stops a loop that has none', async (expected, policy, requestCount) => {
  const { requests, stoppedBy } = await createRunner('javascript', UNGUARDED_LOOP, [READ], policy)();

  expect([stoppedBy, requests.length]).toEqual([expected, requestCount]);
});

test('the gate applies to a loop that never asks', async () => {
  const { calls } = await createRunner('javascript', UNGUARDED_LOOP, [READ], { gate: 'ask', maxTurns: 1 })();

  expect(calls[0].result.cause).toBe('blocked');
});

test('an abort ends a loop that never checks for one', async () => {
  const { requests } = await createRunner('javascript', UNGUARDED_LOOP, [
    READ,
    (session) => (session.abortRun(), READ),
  ])();

  expect(requests).toHaveLength(2);
});

test.each([
  ['throw new Error("Oops");', 'at line 1: Error: Oops'],
  ['for (;;);', 'ran for too long'],
  ['for (;;) await tools.read.run({ path: `${Math.random()}${Date.now()}` });', 'made different calls'],
])('a loop with the body %s is reported', async (body, expected) => {
  const code = `export async function runAgent(client, tools) { ${body} }`;

  expect((await createRunner('javascript', code, [])()).failure).toContain(expected);
});
