import { startExercise } from './exercise-harness.ts';
import { expect, expectNoText, expectText, getGroup, test, visitPage } from './harness.ts';

test.describe.configure({ timeout: 180_000 });

// `compiler/runtime/exercise-grading.test.ts` solves every exercise by shell. This test covers the page's part.
test('an exercise is solved by shell alone, with a true debrief', async ({ page }) => {
  const exercise = await startExercise(page, 'Missing articles');
  await exercise.runBashCommand('ls && cat pages.py');
  await exercise.runBashCommand(
    `sed -i 's|number \\* SIZE|(number - 1) * SIZE|; s|len(items) // SIZE|-(-len(items) // SIZE)|' pages.py && python -m unittest 2>&1 | tee test.log`,
  );
  await exercise.submitAnswer(/^Solved/);
  await expectText(exercise.container, /had shown you the code[^]*You ran the tests on/);
  await expectNoText(exercise.container, 'Watch');
});

test('a TypeScript exercise downloads no Python, and its verdict needs no runtime after a reload', async ({
  page,
  context,
}) => {
  const urls = [];
  context.on('request', (request) => urls.push(request.url()));
  const exercise = await startExercise(page, 'The wrong wait');
  await exercise.fillEditCall(
    'backoff.ts',
    'BASE_MS * 2 * attempt',
    'Math.min(BASE_MS * 2 ** (attempt - 1), MAX_MS)',
  );
  await exercise.submitTurn();
  await exercise.runBashCommand('node --version');
  await exercise.submitAnswer(/^Solved/);
  await expectText(exercise.container, /You changed backoff.ts before[^]*without running the tests/);
  expect(urls.join()).toContain('quickjs.wasm');
  expect(urls.join()).not.toMatch(/pyodide|python_stdlib/);
  urls.length = 0;
  await visitPage(page, 'lessons/be-the-model/');
  await expect(
    getGroup(page, 'The wrong wait')
      .first()
      .getByText(/^Solved/),
  ).toBeVisible();
  expect(urls.join()).not.toContain('worker.js');
});

test('a correct fix is solved after Python has crashed twice', async ({ page }) => {
  const exercise = await startExercise(page, 'Missing articles');
  await exercise.runBashCommand('python -c "import os; os._exit(1)"');
  await exercise.runBashCommand(
    'python -c "import sys; sys.setrecursionlimit(10**7)\nclass A:\n  def __repr__(a): return repr(a)\nrepr(A())"',
  );
  await expectText(exercise.container, /Fatal Python error|RecursionError/);
  await exercise.fillEditCall(
    'pages.py',
    /number \* SIZE([^]*)len\(items\) /,
    '(number - 1) * SIZE$1(len(items) + SIZE - 1) ',
  );
  await exercise.submitTurn();
  await exercise.submitAnswer(/^Solved/);
});
