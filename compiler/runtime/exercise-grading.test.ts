import { describe, expect, test } from 'vitest';
import { createAnswer, createTurn } from '#machines/playback/fixtures/runs.ts';
import { Playback } from '#machines/playback/playback.ts';
import { appendTurn, createAttempt } from '#machines/practice/attempt.ts';
import { createDebrief } from '#machines/practice/debrief.ts';
import { gradeSubmission } from '#machines/practice/grading.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { executeEdit } from '#machines/tools/edit.ts';
import { getFileSnapshot } from '#machines/trace/file-snapshots.ts';
import { applyChanges, createFileMap } from '#machines/types/file-map.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { CourseDirectory } from '../fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '../fs/directories.ts';
import { CourseResources } from '../resources/course-resources.ts';
import { readExerciseDefinition } from '../resources/exercises/read.ts';
import { EXERCISE_FIXES } from './fixtures/exercise-fixes.ts';
import { createNodeCommandRunner } from './node-runner.ts';

const runCommand = await createNodeCommandRunner();
const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);

const SHELL_SOLUTIONS = {
  'saved-twice': [
    'links.py shelf.py',
    `sed -i 's/lower())/lower(), fragment="")/' links.py\nsed -i 's/if url/if canonical(url)/' shelf.py`,
    'python -m unittest',
  ],
  'missing-articles': [
    'pages.py',
    `sed -i 's|number \\* SIZE|(number - 1) * SIZE|; s|len(items) // SIZE|-(-len(items) // SIZE)|' pages.py`,
    'python -m unittest',
  ],
  'change-of-plan': [
    'excerpt.py',
    `sed -i 's/text\\[:limit\\] + .*/text[:limit].rpartition(" ")[0] + " [more]"/' excerpt.py`,
    'python -m unittest',
  ],
  'wrong-wait': [
    'backoff.ts',
    `sed -i 's/BASE_MS \\* 2 \\* attempt/Math.min(250 * 2 ** attempt, MAX_MS)/' backoff.ts`,
    'npm test',
  ],
};

describe.each([...resources.exercises.files.keys()])('%s', (name) => {
  const { file, solution, checks } = readExerciseDefinition(resources, name);
  const { correct, wrong, inputPattern } = EXERCISE_FIXES[name];
  const { trace } = new Playback({ run: solution, agent: piAgent }, { mode: 'parallel' });
  const solutionFiles = getFileSnapshot(solution.files, trace).fileMap;
  const gradeFiles = (fileMap) => gradeSubmission(fileMap, checks, runCommand);
  const gradeFix = (files) => gradeFiles(createFileMap({ ...solution.files, ...files }));
  const PASSED = { passed: true, output: expect.any(String) };
  const FAILED = { passed: false, output: expect.stringMatching(inputPattern) };

  test('accepts the example solution', async () => {
    expect(await gradeFiles(solutionFiles)).toEqual(PASSED);
  });

  test.each(Object.entries(correct))('accepts a fix that %s', async (_description, files) => {
    expect(await gradeFix(files)).toEqual(PASSED);
  });

  test.each(Object.entries({ 'changes nothing': {}, ...wrong }))(
    'rejects a fix that %s, and names the input',
    async (_description, files) => {
      expect(await gradeFix(files)).toEqual(FAILED);
    },
  );

  test.each(file.wrongFixes)('rejects wrongFixes[%#], and names the input', async ({ path, ...edit }) => {
    const fileMap = new Map(solutionFiles);
    applyChanges(fileMap, executeEdit({ path, edits: [edit] }, solutionFiles).changes);
    expect(await gradeFiles(fileMap)).toEqual(FAILED);
  });

  test('is solved by shell alone, with a true debrief', async () => {
    const [paths, editCommand, testCommand] = SHELL_SOLUTIONS[name];
    let turns = [];
    for (const command of [`ls && cat ${paths}`, `${editCommand} && ${testCommand} 2>&1 | tail -3`]) {
      const turn = createTurn({ tool: 'bash', args: { command }, durationMs: 1500 });
      turns = await appendTurn(solution, turns, turn, runCommand);
    }
    const { playback, fileMap } = createAttempt(solution, '', [...turns, createAnswer()]);
    expect(await gradeFiles(fileMap)).toEqual(PASSED);
    expect(createDebrief(playback).map(({ key }) => key)).toEqual(['notEditedBlind', 'notUnverified']);
  });
});
