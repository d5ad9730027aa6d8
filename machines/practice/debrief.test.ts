import { expect, test } from 'vitest';
import { createNodeCommandRunner } from '#compiler/runtime/node-runner.ts';
import {
  createAnswer,
  createReadCall,
  createRun,
  createTurn,
  createWriteCall,
} from '../playback/fixtures/runs.ts';
import { appendTurn, createAttempt } from './attempt.ts';
import { createDebrief } from './debrief.ts';

const runCommand = await createNodeCommandRunner();
const SOLUTION = createRun([], {
  files: {
    'a.js': 'export const size = 1;\n',
    'a.test.js': "import test from 'node:test';\ntest('runs', () => {});\n",
  },
});
const EDIT = "sed -i 's/1/2/' a.js";
const toCall = (call) =>
  typeof call === 'string' ? { tool: 'bash', args: { command: call }, durationMs: 1500 } : call;

test.each([
  [
    'a chained read and a chained test run',
    [['ls && cat a.js'], [`${EDIT} && node --test`]],
    'notEditedBlind notUnverified',
  ],
  ['a read in the same command as the edit', [[`cat a.js && ${EDIT}`]], 'editedBlind unverified'],
  ['a read whose output was discarded', [['cat a.js > /dev/null'], [EDIT]], 'editedBlind unverified'],
  [
    'a version query after the edit',
    [[createReadCall('a.js')], [EDIT], ['node --version']],
    'notEditedBlind unverified',
  ],
  ['a change after the tests', [[`node --test; ${EDIT}`]], 'editedBlind unverified'],
  ['tests with hidden output', [[EDIT], ['npm test > /tmp/log']], 'editedBlind notUnverified'],
  ['a printed test summary', [[EDIT], ['echo "1 passed"']], 'editedBlind unverified'],
  [
    'a scratch file after the tests',
    [[`${EDIT}; node --test`], ['touch s'], ['rm s']],
    'editedBlind notUnverified',
  ],
  ['a new file', [[createWriteCall('b.js', 'x'), 'node --test']], 'notUnverified'],
  [
    'reads in consecutive turns',
    [[createReadCall('a.js')], [createReadCall('a.test.js')]],
    'unchanged couldBatch',
  ],
  ['batched reads', [[createReadCall('a.js'), createReadCall('a.test.js')]], 'unchanged notCouldBatch'],
  ['one file read twice in a batch', [[createReadCall('a.js'), createReadCall('./a.js')]], 'unchanged'],
  [
    'one file read in consecutive turns',
    [[createReadCall('a.js')], [createReadCall('/work/a.js')]],
    'unchanged',
  ],
  ['tests piped to a log', [[EDIT], ['npm test | tee test.log']], 'editedBlind notUnverified'],
  ['tests redirected to a log', [[EDIT], ['npm test > test.log 2>&1']], 'editedBlind notUnverified'],
  [
    'tests appended to an existing log',
    [['npm test > test.log'], [EDIT], ['npm test | tail -3 | tee -a test.log']],
    'editedBlind notUnverified',
  ],
  ['a removed test log', [[EDIT], ['npm test | tee test.log'], ['rm test.log']], 'editedBlind notUnverified'],
  ['a change after logged tests', [[`npm test | tee test.log; ${EDIT}`]], 'editedBlind unverified'],
  ['a new source file after the tests', [['npm test; echo 1 > b.js']], 'unverified'],
  ['a changed data file after the tests', [['echo 7 > d.txt; npm test; echo 8 > d.txt']], 'unverified'],
  ['no call', [], 'unchanged'],
  ['a test run without an edit', [['node --test']], 'unchanged'],
  ['a reverted edit', [['cat a.js'], [EDIT], ["sed -i 's/2/1/' a.js"]], 'notEditedBlind unchanged'],
])('the debrief after %s', async (_name, batches, expected) => {
  let turns = [];
  for (const calls of batches)
    turns = await appendTurn(SOLUTION, turns, createTurn(...calls.map(toCall)), runCommand);
  const findings = createDebrief(createAttempt(SOLUTION, '', [...turns, createAnswer()]).playback);
  expect(findings.map(({ key }) => key).join(' ')).toBe(expected);
});
