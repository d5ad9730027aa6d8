import { startExercise } from './exercise-harness.ts';
import { expectText, test } from './harness.ts';

test.describe.configure({ timeout: 180_000 });

// A worker's stack is smaller than Node's, so a unit test cannot establish this.
test('a recursive fix is solved after unbounded recursion has printed its stack trace', async ({ page }) => {
  const exercise = await startExercise(page, 'The wrong wait');
  await exercise.runBashCommand('node -e "function recurse() { recurse(); } recurse()" 2>&1 | head -2');
  await expectText(exercise.container, /RangeError: Maximum call stack size exceeded\s+at recurse/);
  await exercise.fillEditCall(
    'backoff.ts',
    'BASE_MS * 2 * attempt',
    'attempt <= 1 ? BASE_MS : Math.min(2 * getDelayMs(attempt - 1), MAX_MS)',
  );
  await exercise.submitTurn();
  await exercise.submitAnswer(/^Solved/);
});
