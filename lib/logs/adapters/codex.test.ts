import { describe, expect, test } from 'vitest';
import { isCompletedCheck } from '#machines/trace/checks.ts';
import {
  createCodexCall,
  createCodexCount,
  createCodexMessage,
  createCodexOutput,
  createCodexRecord,
  formatJsonLines,
} from '../fixtures/agents.ts';
import { loadBranch } from '../load-branch.ts';
import { readLog } from '../read.ts';
import { codexAdapter } from './codex.ts';

const PATCH = JSON.stringify('*** Begin Patch\n*** Update File: sum.js\n@@\n-a - b\n+a + b\n*** End Patch');
const TEST_SCRIPT = 'text(await tools.exec_command({ cmd: "npm test" }));';
const HEADER = [createCodexRecord('session_meta', { id: 'own' }), createCodexMessage('user', 'Fix it')];

const createItem = (payload) => createCodexRecord('response_item', payload);
const createEvent = (type, fields = {}) => createCodexRecord('event_msg', { type, ...fields });
const createCommandEvent = (command, exitCode, output = '') =>
  createEvent('item_completed', {
    item: {
      type: 'CommandExecution',
      id: 'exec-1',
      command: ['bash', '-lc', command],
      exit_code: exitCode,
      aggregated_output: output,
    },
  });
const createFunctionCall = (id, name, args) =>
  createItem({ type: 'function_call', call_id: id, name, arguments: JSON.stringify(args) });
const createScriptOutput = (id, status, printedValues) =>
  createCodexOutput(
    id,
    [`Script ${status}\nWall time 1.0 seconds\nOutput:\n`, ...printedValues].map((text) => ({ text })),
  );
const createScript = (input, { events = [], printedValues = [], status = 'completed' } = {}) => [
  createItem({ type: 'custom_tool_call', call_id: 'script', name: 'exec', input }),
  ...events,
  createScriptOutput('script', status, printedValues),
];

async function loadRecords(records) {
  return loadBranch(await readLog(new Blob([formatJsonLines(records)])), 0, '', () => {});
}

async function listCalls(...records) {
  const { playback } = await loadRecords([...HEADER, ...records.flat()]);
  return playback.trace.calls.map(({ call, result }) => [
    call.args.command ?? call.args.path ?? call.tool,
    result.isError,
  ]);
}

async function parseEntries(records) {
  const parser = codexAdapter.createParser();
  records.forEach((record, index) => parser.parseRecord(record, index + 1));
  return (await parser.finish()).entries;
}

describe('an exec script', () => {
  test('takes exit codes from item_completed events', async () => {
    const script = createScript(`await tools.apply_patch(${PATCH}); ${TEST_SCRIPT}`, {
      events: [createCommandEvent('npm test', 1)],
    });
    expect(await listCalls(script)).toEqual([
      ['sum.js', false],
      ['npm test', true],
    ]);
  });

  test('without events takes exit codes from the printed results', async () => {
    const script = createScript(`const patch = ${PATCH}; await tools.apply_patch(patch); ${TEST_SCRIPT}`, {
      printedValues: ['{"exit_code":1,"output":"red"}'],
    });
    expect(await listCalls(script)).toEqual([
      ['sum.js', false],
      ['npm test', true],
    ]);
  });

  test('without events joins commands whose output cannot be divided', async () => {
    const script = createScript(`await tools.exec_command({ cmd: 'ls' }); ${TEST_SCRIPT}`, {
      printedValues: ['both'],
    });
    expect(await listCalls(script)).toEqual([['ls\nnpm test', false]]);
  });

  test.each([
    ['1 passed', [], false],
    ['1 failed', [], false],
    ['execution error', [], false],
    ['{"exit_code":0,"output":""}', [], true],
    ['execution error', [createCommandEvent('npm test', 0)], true],
  ])(
    'that prints %j has a completed check only with an exit code (%#)',
    async (text, events, isCompleted) => {
      const script = createScript(TEST_SCRIPT, { events, printedValues: [text] });
      const [check] = (await loadRecords([...HEADER, ...script])).playback.trace.calls;
      expect([isCompletedCheck(check), check.result.isError]).toEqual([isCompleted, false]);
    },
  );

  test('keeps a computed command before the patch that follows it', async () => {
    const patchEvent = createEvent('item_completed', {
      item: { type: 'FileChange', changes: { 'sum.js': {} } },
    });
    const script = createScript(`await tools.exec_command({ cmd }); await tools.apply_patch(${PATCH});`, {
      events: [createCommandEvent('npm test', 0), patchEvent],
    });
    expect((await listCalls(script)).map(([name]) => name)).toEqual(['npm test', 'sum.js']);
  });

  test('takes computed commands and patches from events', async () => {
    const changes = { 'new.js': { type: 'add', content: 'x\n' } };
    const events = [
      createCommandEvent('ls', 2),
      createEvent('item_completed', { item: { type: 'FileChange', changes } }),
    ];
    const script = createScript('for (const cmd of list) await tools.exec_command({ cmd });', { events });
    expect(await listCalls(script)).toEqual([
      ['ls', true],
      ['new.js', false],
    ]);
  });

  test.each([
    `if (isReady) { ${TEST_SCRIPT} }`,
    `// ${TEST_SCRIPT}`,
    'tools.exec_command({ cmd: `ls ${path}` })',
    '}',
  ])('stays an exec call if no command is certain: %s', async (source) =>
    expect(await listCalls(createScript(source))).toEqual([['exec', false]]),
  );

  test.each([
    ['ReferenceError', `missing(); ${TEST_SCRIPT}`, 'exec'],
    ['apply_patch verification failed', `await tools.apply_patch(${PATCH}); ${TEST_SCRIPT}`, 'sum.js'],
  ])('that fails with %s has no failed check', async (error, source, expectedCall) => {
    const script = createScript(source, { status: 'failed', printedValues: [`Script error:\n${error}`] });
    expect(await listCalls(script)).toEqual([[expectedCall, true]]);
  });
});

describe('a slow command', () => {
  const createPoll = (id, status) => [
    createFunctionCall(id, 'write_stdin', { session_id: 4, chars: '' }),
    createCodexOutput(id, `Process ${status}\nOutput:\n`),
  ];
  const POLLED_RECORDS = [
    createCodexCall('start', 'npm test'),
    createCodexOutput('start', 'Process running with session ID 4\nOutput:\n'),
    ...createPoll('first', 'running with session ID 4'),
    ...createPoll('second', 'running with session ID 4'),
    ...createPoll('third', 'exited with code 1'),
  ];
  const POLL_SCRIPT = 'text(await tools.write_stdin({ session_id: 4 }));';

  test('fails as a check, and its polls are not repeats', async () => {
    const { patterns, playback } = await loadRecords([...HEADER, ...POLLED_RECORDS]);
    expect(playback.trace.calls.map(({ result }) => result.isError)).toEqual([true, false, false, false]);
    expect([patterns.failedChecks.length, patterns.repeats.length]).toEqual([1, 0]);
  });

  test.each([
    ['running with session ID 4', 0],
    ['exited with code 0', 1],
  ])('last seen as "%s" gives %i recoveries', async (status, expectedCount) => {
    const failure = [
      createCodexCall('failure', 'npm test'),
      createCodexOutput('failure', 'Exit code: 1\nOutput:\n'),
    ];
    const { patterns } = await loadRecords([
      ...HEADER,
      ...failure,
      ...POLLED_RECORDS.slice(0, 2),
      ...createPoll('last', status),
    ]);
    expect(patterns.recoveries).toHaveLength(expectedCount);
  });

  test('that receives the same input twice has a repeat', async () => {
    const records = ['first', 'second'].flatMap((id) => [
      createFunctionCall(id, 'write_stdin', { session_id: 4, chars: 'y\n' }),
      createCodexOutput(id, 'Continue?'),
    ]);
    expect((await loadRecords([...HEADER, ...records])).patterns.repeats).toHaveLength(1);
  });

  test.each([
    ['a printed result', { printedValues: ['{"exit_code":1,"output":""}'] }],
    ['an event', { events: [createCommandEvent('npm test', 1)] }],
  ])('in a script takes its status from %s of a later script', async (_, outcome) => {
    const start = createScript(TEST_SCRIPT, { printedValues: ['{"session_id":4,"output":""}'] });
    expect(await listCalls(start, createScript(POLL_SCRIPT, outcome))).toEqual([
      ['npm test', true],
      ['write_stdin', false],
    ]);
  });

  test.each([
    [-1, 0],
    [1, 1],
  ])('that exits with %i after an interrupt gives %i failed checks', async (exitCode, expectedCount) => {
    const [call] = createScript(TEST_SCRIPT);
    const output = createCodexOutput('script', 'Wall time: 2.0 seconds\naborted by user');
    const { patterns } = await loadRecords([
      ...HEADER,
      call,
      output,
      createCommandEvent('npm test', exitCode),
    ]);
    expect(patterns.failedChecks).toHaveLength(expectedCount);
  });

  test('in a script that yields takes its status from wait', async () => {
    const calls = await listCalls(
      createScript(TEST_SCRIPT, { status: 'running with cell ID 9' }),
      createFunctionCall('poll', 'wait', { cell_id: '9' }),
      createScriptOutput('poll', 'completed', ['{"exit_code":1,"output":""}']),
    );
    expect(calls).toEqual([
      ['npm test', true],
      ['wait', false],
    ]);
  });
});

describe("a parent's history", () => {
  const createRun = (prompt, callCount, turnId) => [
    createEvent('task_started', { turn_id: turnId }),
    createCodexMessage('user', prompt),
    createCodexMessage('assistant', 'Done'),
    createCodexCount(callCount),
  ];
  const createFork = (fields, ownRecords) => [
    createCodexRecord('session_meta', { id: '01900000-0002-7000', forked_from_id: 'parent', ...fields }),
    createCodexRecord('session_meta', { id: 'parent' }),
    ...createRun('Inherited', 1, '01900000-0001-7000'),
    ...ownRecords,
  ];
  const ownRun = createRun('Own', 2);

  test.each([
    ['a later turn id', createFork({}, createRun('Own', 2, '01900000-0003-7000'))],
    [
      'a later timestamp',
      createFork(
        {},
        ownRun.map((record) => ({ ...record, timestamp: '2099-01-01T00:00:00Z' })),
      ),
    ],
    [
      'an ordinal',
      createFork({ subagent_history_start_ordinal: 6 }, ownRun).map((record, ordinal) => ({
        ...record,
        ordinal,
      })),
    ],
  ])('ends at %s', async (_, records) => {
    const { playback, usage } = await loadRecords(records);
    expect([...playback.trace.deliveries.values()].map(({ message }) => message.text)).toEqual(['Own']);
    expect(usage.inputTokens).toBe(1000);
    expect((await parseEntries(records)).slice(0, 2)).toMatchObject([
      { notice: 'inheritedHistory' },
      { text: '{"input_tokens":1000,"output_tokens":10}' },
    ]);
  });

  test('in another file gives a notice', async () => {
    const header = createCodexRecord('session_meta', { history_base: { thread_id: 'parent' } });
    expect(await parseEntries([header])).toMatchObject([{ notice: 'historyElsewhere', threadId: 'parent' }]);
  });
});

test("a subagent's task is its prompt", async () => {
  const task = createItem({
    type: 'agent_message',
    content: [{ text: 'Message Type: NEW_TASK\nPayload:\nList the tests' }],
  });
  expect(await parseEntries([task])).toMatchObject([{ kind: 'user', text: 'List the tests' }]);
});

test('only developer messages before the first response are the system prompt', async () => {
  const roles = ['developer', 'developer', 'assistant', 'developer'];
  expect(await parseEntries(roles.map((role) => createCodexMessage(role, 'Text')))).toMatchObject([
    { kind: 'system', parts: { length: 2 } },
    { kind: 'assistant' },
    { kind: 'aside', isSent: true },
  ]);
});

test('unknown records and items are reported, and metadata is not', async () => {
  const entries = await parseEntries([
    createCodexRecord('world_state'),
    createCodexRecord('new_record'),
    createItem({ type: 'new_item' }),
  ]);
  expect(entries.map(({ unrecognizedType }) => unrecognizedType)).toEqual(['new_record', 'new_item']);
});
