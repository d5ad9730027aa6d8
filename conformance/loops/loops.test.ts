import { execFileSync } from 'node:child_process';
import { afterAll, describe, expect, test } from 'vitest';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readLevel } from '#compiler/resources/levels/read.ts';
import { LearnerRuntime } from '#compiler/runtime/learner-runtime.ts';
import { formatReport } from '#lib/loop-project/scenario-tests/report.ts';
import sdkSurface from '#workers/shell/levels/python/sdk-surface.json' with { type: 'json' };
import { COMMAND_TIMEOUT_SECONDS } from '#workers/shell/protocol.ts';
import {
  ABORT_LOOPS,
  ABORT_SCENARIOS,
  BASE_LOOPS,
  VARIANT_LOOPS,
  VARIANT_SCENARIOS,
} from './fixtures/loops.ts';
import { runTestCommand, SEED, startForkServer } from './fixtures/test-command.ts';

const LANGUAGES = ['python', 'javascript'];
const runtime = new LearnerRuntime(COMMAND_TIMEOUT_SECONDS);
const forkServer = startForkServer();
afterAll(() => {
  forkServer.stop();
  return runtime.terminate();
});

const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);

/** Requires the same report from the page's runtime and the test command: a pass, or a failure with `message`. */
async function expectParity({ language, code, message }, scenarios) {
  const submission = { language, code, scenarios, seed: SEED };
  const [results, report] = await Promise.all([
    runtime.runLevel(submission),
    (language === 'python' ? forkServer.runTestCommand : runTestCommand)(submission),
  ]);
  const pageReport = formatReport(
    scenarios,
    SEED,
    results.map(({ failure }) => failure ?? null),
  );
  // V8 and QuickJS word a built-in TypeError differently, and only QuickJS reports the line of an endless loop.
  const normalize = ({ text, exitCode }) => ({
    text: language === 'python' ? text : text.replace(/(failed: TypeError|Your code was stopped).*/, '$1'),
    exitCode,
  });

  expect(normalize(report)).toEqual(normalize(pageReport));
  expect(pageReport.text).toContain(message ?? 'Level passed');
  expect(report.exitCode).toBe(message ? 1 : 0);
}

describe.each([...resources.levels.files.keys()])('the page and the test command in the level %s', (name) => {
  const { level, otherSolutions, wrongLoops } = readLevel(resources, name);

  test.each(LANGUAGES)('accept the %s solution', (language) =>
    expectParity({ language, code: level.solution[language] }, level.scenarios),
  );

  test.each(otherSolutions)('accept otherSolutions[%#] in $language', (solution) =>
    expectParity(solution, level.scenarios),
  );

  test.each(wrongLoops)('reject wrongLoops[%#] in $language: $message', (loop) =>
    expectParity(loop, level.scenarios),
  );
});

test.each(VARIANT_LOOPS)('the page and the test command agree on $language with $name', (loop) =>
  expectParity(loop, VARIANT_SCENARIOS),
);

test.each(ABORT_LOOPS)('they agree on an abort during a batch in $language, with $name', (loop) =>
  expectParity(loop, ABORT_SCENARIOS),
);

test('the Python test command runs in a new interpreter', async () => {
  const submission = { language: 'python', code: BASE_LOOPS.python, scenarios: VARIANT_SCENARIOS };

  expect(await runTestCommand(submission)).toEqual({
    text: 'passed   A batch between provider errors\n\nLevel passed. Your loop handled the scenario.',
    exitCode: 0,
  });
});

test.each(LANGUAGES)('the page records the %s lines of requests and tool calls', async (language) => {
  const code = BASE_LOOPS[language];
  const [{ events, eventLines }] = await runtime.runLevel({
    language,
    code,
    scenarios: VARIANT_SCENARIOS,
    seed: SEED,
  });
  const getSourceLine = (type) =>
    code.split('\n')[eventLines[events.findIndex((event) => event.type === type)] - 1];

  expect(getSourceLine('assistant_start')).toContain('completions.create(');
  expect(getSourceLine('tool_run')).toContain('.run(');
});

test('sdk-surface.json has the exceptions, parameters and models of the installed Python SDK', () => {
  const output = execFileSync('python', [`${import.meta.dirname}/describe_sdk.py`], { encoding: 'utf8' });

  expect(sdkSurface).toEqual(JSON.parse(output));
});
