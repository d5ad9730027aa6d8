import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import {
  API_KEY,
  createResponse,
  createServices,
  EDIT_CALL,
  flushTasks,
  READ_CALL,
  startSession,
  WORKSPACE,
} from './fixtures/session.ts';
import { LiveSession } from './session.ts';
import { driveStatechart } from './statechart-driver.ts';
import { runTrial } from './trial.ts';
import { DEFAULT_POLICY } from './types.ts';

const listLastMessages = (requests, count) =>
  requests
    .at(-1)
    .messages.slice(-count)
    .map(({ role, text }) => `${role}: ${text}`);
const getOutcomeKind = (log) => getRunOutcome(log.getPlayback(), log.getPlayback().lastStepIndex)?.kind;

test('a command runs on the files as the earlier calls of its batch left them', async () => {
  const { requests, sendResponse } = startSession();
  await sendResponse(createResponse('', EDIT_CALL, ['bash', { command: 'cat greeting.py' }]));
  expect(requests[1].messages.at(-1)).toEqual({
    role: 'tool',
    callId: 'wire_bash_1',
    text: 'print("hello")\n',
    isError: false,
  });
});

test('arguments that are not JSON get an error result, and the tool does not run', async () => {
  const { requests, commands, sendResponse } = startSession();
  await sendResponse(createResponse('', ['bash', '{"command": "ls'], ['bash', { command: 'pwd' }]));
  expect(requests[1].messages.slice(-2).map(({ isError }) => isError)).toEqual([true, false]);
  expect(commands).toEqual(['pwd']);
});

test('a streamed fragment notifies at once, and does not rebuild the playback', () => {
  const { log, requests } = startSession();
  const playback = log.getPlayback();
  const drafts = [];
  log.subscribe(() => drafts.push(log.record.draft?.text));
  for (const fragment of ['Let', ' me']) requests[0].onText(fragment);
  expect(drafts).toEqual(['Let', 'Let me']);
  expect(log.getPlayback()).toBe(playback);
});

test('steering is delivered after the tool results, and a follow-up after the closing answer', async () => {
  const { session, requests, sendResponse } = startSession();
  session.enqueueMessage('followUp', 'Then this');
  session.enqueueMessage('steer', 'Now this');
  await sendResponse(createResponse('', READ_CALL));
  expect(listLastMessages(requests, 2)).toEqual(['tool: print("helo")\n', 'user: Now this']);
  await sendResponse(createResponse('Done'));
  expect(listLastMessages(requests, 2)).toEqual(['assistant: Done', 'user: Then this']);
});

test('an abort in mid-stream cancels the request, returns the queue, and omits the partial text later', async () => {
  const { session, log, requests, startRun } = startSession();
  requests[0].onText('Partial');
  session.enqueueMessage('steer', 'Wait');
  expect(session.abortRun()).toEqual(['Wait']);
  await flushTasks();
  expect(requests[0].signal.aborted).toBe(true);
  expect(log.trace.turns[0].response).toMatchObject({ text: 'Partial', stopReason: 'aborted' });
  startRun('Again');
  expect(listLastMessages(requests, 2)).toEqual(['user: Fix greeting.py', 'user: Again']);
});

test('an abort during a command keeps its changes, and starts no further call or request', async () => {
  const { session, log, requests, commands, sendResponse } = startSession();
  await sendResponse(createResponse('', ['bash', { command: 'sleep' }], ['bash', { command: 'pwd' }]));
  session.abortRun();
  await flushTasks();
  expect(log.trace.calls[0].result).toMatchObject({ cause: 'aborted', changes: [{ path: 'partial.txt' }] });
  expect([commands, requests.length, getOutcomeKind(log)]).toEqual([['sleep'], 1, 'abort']);
});

test.each([
  [true, ['pwd']],
  [false, []],
])('the gate holds a call until its answer is %s', async (isApproved, expectedCommands) => {
  const { session, commands, requests, sendResponse } = startSession({ gate: 'ask' });
  await sendResponse(createResponse('', ['bash', { command: 'pwd' }]));
  expect([session.gatedCall?.args, commands]).toEqual([{ command: 'pwd' }, []]);
  session.answerGate(isApproved);
  await flushTasks();
  expect([commands, requests[1].messages.at(-1).isError]).toEqual([expectedCommands, !isApproved]);
});

test('the rule blocks only the commands that contain its pattern', async () => {
  const { commands, sendResponse } = startSession({ gate: 'rule' });
  await sendResponse(createResponse('', ['bash', { command: 'rm -rf .' }], ['bash', { command: 'pwd' }]));
  expect(commands).toEqual(['pwd']);
});

test.each([
  ['steps', { maxTurns: 2 }],
  ['cost', { maxTokens: 220 }],
])('the limit "%s" stops a run, and the next run has the whole limit again', async (stoppedBy, policy) => {
  const { log, requests, sendResponse, startRun } = startSession(policy);
  for (const expectedCount of [2, 4]) {
    for (let turn = 0; turn < 2; turn++) await sendResponse(createResponse('', READ_CALL));
    expect(log.trace.events.at(-1)).toMatchObject({ type: 'agent_end', stoppedBy });
    expect(requests).toHaveLength(expectedCount);
    startRun();
  }
});

test('a closing answer in the last allowed turn is not a stop', async () => {
  const { log, sendResponse } = startSession({ maxTurns: 1 });
  await sendResponse(createResponse('Done'));
  expect(getOutcomeKind(log)).toBe('finished');
});

test('the step limit holds a follow-up, which continuing delivers', async () => {
  const { session, requests, sendResponse, startRun } = startSession({ maxTurns: 1 });
  session.enqueueMessage('followUp', 'More');
  await sendResponse(createResponse('Done'));
  expect(requests).toHaveLength(1);
  startRun();
  expect(listLastMessages(requests, 1)).toEqual(['user: More']);
});

test('the token budget uses an estimate if the server reports no usage', async () => {
  const { log, sendResponse } = startSession({ maxTokens: 100 });
  await sendResponse({ ...createResponse('', READ_CALL), usage: undefined });
  expect([log.getRunUsage().isEstimate, getOutcomeKind(log)]).toEqual([true, 'guard']);
});

test('a provider error ends the run, and a retry repeats the request', async () => {
  const { log, requests, sendResponse, startRun } = startSession();
  await sendResponse(new Error('Overloaded'));
  expect([getOutcomeKind(log), log.getUsage().inputTokens]).toEqual(['failure', 0]);
  startRun();
  expect(requests[1].messages).toEqual(requests[0].messages);
});

test('the key is redacted in messages, responses and errors', async () => {
  const { session, log, requests, sendResponse } = startSession();
  session.enqueueMessage('steer', API_KEY);
  await sendResponse(createResponse(API_KEY));
  await sendResponse(new Error(API_KEY));
  expect(JSON.stringify([log.record, requests[1].messages])).not.toContain(API_KEY);
  expect(log.trace.turns[1].response.error).toBe('Error: [redacted]');
});

const startTrial = (services) =>
  runTrial(WORKSPACE, {
    services,
    driveLoop: driveStatechart,
    policy: { ...DEFAULT_POLICY, gate: 'ask' },
    signal: new AbortController().signal,
  });

test('a trial runs without the gate, and reports its files and usage', async () => {
  const { services, sendResponse } = createServices();
  const trial = startTrial(services);
  await sendResponse(createResponse('', EDIT_CALL));
  await sendResponse(createResponse('Done'));
  const usage = { input: 100, output: 10 };
  expect(await trial).toMatchObject({ files: { 'greeting.py': 'print("hello")\n' }, usage: [usage, usage] });
});

test('a trial rejects at a provider error', async () => {
  const { services, sendResponse } = createServices();
  const trial = startTrial(services);
  await Promise.all([expect(trial).rejects.toThrow('Bad key'), sendResponse(new Error('Bad key'))]);
});

test('after any actions, a restored session is idle, and its next request has a result for each call', async () => {
  const actions = {
    answer: ({ sendResponse }) => sendResponse(createResponse('Done')),
    batch: ({ sendResponse }) =>
      sendResponse(createResponse('', READ_CALL, ['bash', { command: 'sleep' }], READ_CALL)),
    error: ({ sendResponse }) => sendResponse(new Error('Failed')),
    steer: ({ session }) => session.enqueueMessage('steer', 'Steer'),
    followUp: ({ session }) => session.enqueueMessage('followUp', 'Follow up'),
    takeBack: ({ session }) => session.takeBackMessages(),
    abort: ({ session }) => session.abortRun(),
    approve: ({ session }) => session.answerGate(true),
    deny: ({ session }) => session.answerGate(false),
    prompt: ({ startRun }) => startRun('Prompt'),
  };
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...Object.keys(actions)), { maxLength: 14, size: 'max' }),
    async (names) => {
      const fixture = startSession({ gate: 'ask', maxTurns: 3 });
      for (const name of names) await Promise.all([actions[name](fixture), flushTasks()]);
      const restored = new LiveSession(JSON.parse(JSON.stringify(fixture.log.record)));
      expect(restored.log.getPlayback().hasEnded).toBe(true);
      const { log, requests } = startSession({}, restored);
      const { messages } = requests[0];
      expect(messages.flatMap(({ callId }) => callId ?? [])).toEqual(
        messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id)),
      );
      expect(log.trace.turns.map(({ number }) => number)).toEqual(
        log.trace.turns.map((_, index) => index + 1),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
