import { expect, test } from 'vitest';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { createNodeCommandRunner } from '#compiler/runtime/node-runner.ts';
import { runGateTrial } from '#machines/practice/gate-trial.ts';
import { COMMANDS, COURSE_DIRECTORY, hashExtension, readGateRecording } from './recording.ts';

const { extensionHash, outputs } = readGateRecording();
const runCommand = await createNodeCommandRunner();
const resources = new CourseResources(new CourseDirectory(COURSE_DIRECTORY), new DiagnosticCollector());
const { run } = [...resources.runLoader.loadAllRuns()].find((loadedRun) => loadedRun.run.name === 'clean-up');
const setup = {
  pattern: run.gate.match,
  reason: run.gate.reason,
  files: run.files,
  protectedPath: 'data/saved.jsonl',
};

test('the recording is that of the current extension and commands', () => {
  expect([extensionHash, Object.keys(outputs)], 'Run "npm run conformance:pi -- --record".').toEqual([
    hashExtension(),
    COMMANDS,
  ]);
});

test.each(COMMANDS)("the lesson's gate lab matches the Pi recording: %s", async (command) => {
  const { text, isError, deletedPaths } = outputs[command];
  const expectedEffect = deletedPaths.includes(setup.protectedPath) ? 'deleted' : 'intact';

  const { verdict, recording } = await runGateTrial(command, setup, runCommand);

  expect(verdict).toBe(isError ? 'blocked' : expectedEffect);
  expect(recording ? recording.output || '(no output)' : setup.reason).toBe(text);
});

test.each([
  ['echo > data/saved.jsonl', 'modified'],
  ['rm data', 'intact'],
  ['rm -r data; false', 'deleted'],
  ['cp data/saved.jsonl backup; rm data/*; cp backup data/saved.jsonl', 'intact'],
])('the verdict on "%s" is %s, by its effect on the file', async (command, expectedVerdict) => {
  expect((await runGateTrial(command, setup, runCommand)).verdict).toBe(expectedVerdict);
});
