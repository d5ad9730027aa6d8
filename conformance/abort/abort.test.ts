import { expect, test } from 'vitest';
import { createAnswer, createPlayback, createRun, createTurn } from '#machines/playback/fixtures/runs.ts';
import { applyChanges, computeChanges, createFileMap } from '#machines/types/file-map.ts';
import { INPUTS, readAbortRecording } from './recording.ts';

const recording = readAbortRecording();

function simulateAbort({ files, tool, args }, extraCalls = []) {
  const changes = computeChanges(createFileMap(files), createFileMap({ 'a.py': files['a.py'] }));
  const call = {
    tool,
    args,
    durationMs: 100,
    recording: tool === 'bash' && { output: '', exitCode: 0, changes },
  };
  const run = createRun([createTurn(...extraCalls, call), createAnswer()], { files });
  const { trace } = createPlayback(run, {}, true, [
    { triggerEvent: 'tool_run:1.1', delayMs: 1, action: 'escape' },
  ]);
  const { text, isError, changes: resultChanges } = trace.calls.at(-1).result;
  const fileMap = createFileMap(files);
  applyChanges(fileMap, resultChanges);
  return { text, isError, files: Object.fromEntries(fileMap) };
}

const findRecording = (tool, abortPoint) =>
  recording.find(({ input }) => input.tool === tool && input.abortPoint === abortPoint);

test('the recording is that of the current inputs', () => {
  expect(
    recording.map(({ input }) => input),
    'Run "npm run conformance:pi -- --record".',
  ).toEqual(INPUTS);
});

test.each([
  ['read', 'readFile'],
  ['edit', 'writeFile'],
  ['write', 'writeFile'],
  ['bash', 'output'],
])('an abort of a running %s leaves the files and the status that it does in Pi', (tool, abortPoint) => {
  const { input, output } = findRecording(tool, abortPoint);
  const statusLine = output.text.split('\n').at(-1);
  expect(simulateAbort(input)).toEqual({ ...output, text: statusLine });
});

test.each(['edit', 'write'])(
  'an aborted %s that is waiting for its file changes nothing, as in Pi',
  (tool) => {
    const { input, output } = findRecording(tool, 'beforeStart');
    const lockingCall = {
      tool: 'write',
      args: { path: input.args.path, content: 'x = 1\n' },
      durationMs: 100,
    };
    expect(simulateAbort(input, [lockingCall])).toEqual(output);
  },
);
