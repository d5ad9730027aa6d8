import { readFileSync } from 'node:fs';
import { afterAll, describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { failureStrings } from '#lib/i18n/level-failures.ts';
import { createTranslator } from '#lib/i18n/translator.ts';
import { COMMAND_TIMEOUT_SECONDS } from '#workers/shell/protocol.ts';
import { createTempDirectory } from '../course/fixtures/courses.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { CourseDirectory } from '../fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '../fs/directories.ts';
import { CourseResources } from '../resources/course-resources.ts';
import { readLevel } from '../resources/levels/read.ts';
import { LearnerRuntime } from '../runtime/learner-runtime.ts';
import { verifyLevels } from './levels.ts';

const runtime = new LearnerRuntime(COMMAND_TIMEOUT_SECONDS);
afterAll(() => runtime.terminate());

const t = createTranslator(failureStrings, { language: 'en', strings: {} });
const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);

describe.each([...resources.levels.files.keys()])('the bundled level %s', (name) => {
  const { level, wrongLoops } = readLevel(resources, name);

  /** Returns the failed scenario's name and the grader's message, or "passed". */
  async function gradeLoop(language, code) {
    const results = await runtime.runLevel({ language, code, scenarios: level.scenarios, seed: 1 });
    if (!results) return t('timedOut', { seconds: runtime.timeoutSeconds });
    const { failure } = results.at(-1);
    return failure
      ? `${level.scenarios[results.length - 1].name}: ${t(failure.key, failure.values)}`
      : 'passed';
  }

  test.each(['python', 'javascript'])('accepts the %s solution', async (language) => {
    expect(await gradeLoop(language, level.solution[language])).toBe('passed');
  });

  test.each(wrongLoops)('rejects wrongLoops[%#] with $message', async ({ language, code, message }) => {
    expect(await gradeLoop(language, code)).toContain(message);
  });
});

describe('verifyLevels', () => {
  const levelFile = parse(readFileSync(`${BUNDLED_COURSE_DIRECTORY}/levels/one-tool-call.yaml`, 'utf8'));
  const { starter, solution } = readLevel(resources, 'one-tool-call').level;
  const toFileLanguages = ({ python, javascript }) => ({ python, typescript: javascript });
  const createWrongLoop = (newText, message) => ({
    language: 'python',
    edits: [{ oldText: 'tools[name].run(args)', newText }],
    message,
  });

  test.each([
    ['nothing for a valid level', { wrongLoops: [createWrongLoop('"ok"', 'did not run')] }, []],
    [
      'a solution that fails',
      { solution: { python: solution.python, typescript: starter.javascript } },
      [expect.stringMatching(/^The typescript solution fails "/)],
    ],
    [
      'a starter that passes',
      {
        starter: { python: solution.python, typescript: starter.javascript },
        solution: toFileLanguages(solution),
      },
      ['The python starter already passes this level.'],
    ],
    [
      'a wrong loop that passes',
      { wrongLoops: [createWrongLoop('(tools[name].run(args))', 'did not run')] },
      ['This wrong loop passes the level.'],
    ],
    [
      'a wrong loop that fails with another message',
      { wrongLoops: [createWrongLoop('"ok"', 'KeyError')] },
      [expect.stringMatching(/^This wrong loop fails with another message, .*did not run/)],
    ],
  ])('reports %s', async (_description, overrides, expectedMessages) => {
    const diagnostics = new DiagnosticCollector();
    const courseDirectory = createTempDirectory({
      'levels/a.yaml': stringify({ ...levelFile, wrongLoops: [], ...overrides }),
    });

    const levelCount = await verifyLevels(
      new CourseResources(new CourseDirectory(courseDirectory), diagnostics),
      runtime,
    );

    expect(diagnostics.errors.map(({ message }) => message)).toEqual(expectedMessages);
    expect(levelCount).toBe(1);
  });
});
