import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readExerciseDefinition } from '#compiler/resources/exercises/read.ts';
import { BEHAVIOURS, createTurns, TEST_RESULTS } from '#machines/evals/scripted-models.ts';
import { EVAL_TASKS } from '#machines/evals/tasks.ts';
import { playScriptedRun } from '#machines/levels/parts/scripted-run.ts';
import { VENV_PYTHON_PATH } from '../../scripts/venv.mjs';
import { runExerciseEval } from './exercise-eval.ts';

const resources = new CourseResources(
  new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
  new DiagnosticCollector(),
);

/** Runs a test command in real Python or Node. */
async function runCommand(command, fileMap) {
  const [program, ...args] = command.replaceAll("'", '').split(' ');
  const cwd = createTempDirectory(Object.fromEntries(fileMap));
  const executable = program === 'python' ? VENV_PYTHON_PATH : process.execPath;
  const { stdout, stderr, status } = spawnSync(executable, args, { cwd, env: {}, encoding: 'utf8' });
  return { output: stdout + stderr, exitCode: status };
}

/** Each seed is an index into BEHAVIOURS. */
async function evaluateBehaviours(task) {
  const results = [];
  const report = await runExerciseEval({
    tasks: [task],
    seeds: [...BEHAVIOURS.keys()],
    prices: { input: 3, output: 15 },
    runAgent: async (_task, files, seed) =>
      playScriptedRun(task.prompt, createTurns(task, BEHAVIOURS[seed]), files),
    createTestRunner: () => runCommand,
    onTrial: ({ passed }) => results.push(passed),
  });
  return { results, report };
}

describe.each(EVAL_TASKS)('the task $name', { timeout: 60_000 }, (task) => {
  test("has its exercise's prompt, files and hidden tests", () => {
    const { solution, checks, language } = readExerciseDefinition(resources, task.name);
    const steering = solution.turns.flatMap(({ steer }) => steer ?? []);
    expect([task.prompt, task.files, task.hiddenTests, task.language]).toEqual([
      [solution.prompt, ...steering].join(' '),
      solution.files,
      checks,
      language,
    ]);
  });

  test('gets the results in TEST_RESULTS from its real hidden tests', async () => {
    const { results, report } = await evaluateBehaviours(task);
    expect(results).toEqual(BEHAVIOURS.map((behaviour) => TEST_RESULTS[behaviour].hidden));
    expect(report).toMatchObject({ trialCount: 4, passRate: 0.25, meanTurns: 3 });
  });

  test.each(BEHAVIOURS)(
    'gets the result in TEST_RESULTS from its real visible test after %s',
    async (behaviour) => {
      const { files } = playScriptedRun(task.prompt, createTurns(task, behaviour), task.files);
      const command = task.language === 'python' ? 'python -m unittest' : 'node --test';
      const { exitCode } = await runCommand(command, Object.entries(files));
      expect(exitCode === 0).toBe(TEST_RESULTS[behaviour].visible);
    },
  );
});
