import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { createNodeCommandRunner } from '#compiler/runtime/node-runner.ts';
import { executeToolCall } from './adapter.ts';
import { summarizeOutput } from './format.ts';
import { readRecordings, RECORDED_INPUTS } from './recordings.ts';

const runCommand = await createNodeCommandRunner();
const recordings = readRecordings();

test('the recordings are those of the current inputs', () => {
  expect([...recordings.keys()], 'Run "npm run conformance:pi -- --record".').toEqual([
    ...RECORDED_INPUTS.keys(),
  ]);
});

test.each([...RECORDED_INPUTS])('the tool output matches the Pi recording: %s', async (name, input) => {
  expect(summarizeOutput(input, await executeToolCall(input, runCommand))).toEqual(recordings.get(name));
});

test('the command prints the result and the workspace files for each input line', () => {
  const inputs = [
    { files: { a: '1' }, tool: 'write', args: { path: '/work/b', content: '2' } },
    { files: {}, tool: 'bash', args: { command: 'mkdir d; echo 1 > /tmp/a; echo 2' } },
  ];
  const { stdout, status } = spawnSync('npm run -s conformance:tools', {
    input: inputs.map((input) => JSON.stringify(input)).join('\n'),
    shell: true,
    encoding: 'utf8',
  });
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { text: 'Successfully wrote to /work/b', isError: false, files: { a: '1', b: '2' } },
    { text: '2\n', isError: false, files: {} },
  ]);
  expect(status).toBe(0);
});
