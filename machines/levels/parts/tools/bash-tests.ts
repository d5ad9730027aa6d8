import { quoteValue } from '../../failure.ts';
import { createAsyncFunction, createObject, type Part } from '../part.ts';
import { assertBehavior, callForText, containsNumber, MAX_RESULT_LENGTH } from './project.ts';

const DEFAULT_TIMEOUT_SECONDS = 120;
const ROOT = '/project';

/** `durationSeconds` is on the clock of `wait`. The output is incomplete until `wait` has been called. */
function* runCommand(
  args: { command: string; timeout?: number },
  {
    output,
    exitCode = 0,
    durationSeconds = 1,
  }: { output: string; exitCode?: number; durationSeconds?: number },
) {
  const state = { startCount: 0, waitedSeconds: 0, isKilled: false };
  function startProcess(command: unknown, directory: unknown) {
    assertBehavior(command === args.command && directory === ROOT && ++state.startCount === 1, 'wrongStart');
    return createObject({
      wait: createAsyncFunction((seconds: unknown) => {
        if (state.isKilled) return 137;
        assertBehavior(typeof seconds === 'number', 'noTimeout');
        state.waitedSeconds += seconds;
        return state.waitedSeconds >= durationSeconds ? exitCode : null;
      }),
      kill: () => void (state.isKilled = true),
      readOutput: () => (state.waitedSeconds > 0 ? output : ''),
    });
  }
  const text = yield* callForText('runBash', ROOT, args, startProcess);
  assertBehavior(state.startCount === 1, 'wrongStart');
  return { text, ...state };
}

export const BASH_TESTS: Part['tests'] = {
  *exitCode({ seed }) {
    const [output, exitCode] = [`error: no rule for target_${seed}x`, 2 + (seed % 90)];
    for (const script of [{ output }, { output, exitCode, durationSeconds: 100 }]) {
      const { text } = yield* runCommand({ command: 'make' }, script);
      const values = { exitCode, actual: quoteValue(text) };
      assertBehavior(text.includes(output), 'outputLost', values);
      assertBehavior(
        !script.exitCode || containsNumber(text.replace(output, ''), exitCode),
        'exitCodeLost',
        values,
      );
    }
    yield* runCommand({ command: 'true' }, { output: '' });
  },

  *hugeOutput({ seed }) {
    const summary = `FAILED test_${seed}`;
    const output = `${'test passed\n'.repeat(4000)}${summary}`;
    const { text } = yield* runCommand({ command: 'pytest -v' }, { output });
    assertBehavior(text.length <= MAX_RESULT_LENGTH, 'tooLong', {
      source: 'pytest -v',
      length: text.length,
    });
    assertBehavior(text.includes(summary), 'tailLost');
    assertBehavior(!output.includes(text.trim()), 'noNotice', { source: 'pytest -v' });
  },

  *hang({ seed }) {
    const output = 'Watching for changes';
    for (const timeout of [5 + (seed % 50), undefined]) {
      const expected = timeout ?? DEFAULT_TIMEOUT_SECONDS;
      const script = { output, durationSeconds: Infinity };
      const { text, waitedSeconds, isKilled } = yield* runCommand(
        { command: 'npm run watch', timeout },
        script,
      );
      const values = { expected, actual: quoteValue(text) };
      assertBehavior(Math.abs(waitedSeconds - expected) <= 1, 'wrongTimeout', {
        expected,
        actual: waitedSeconds,
      });
      assertBehavior(isKilled, 'notKilled');
      assertBehavior(text.includes(output), 'outputLost', values);
      assertBehavior(containsNumber(text, expected), 'timeoutHidden', values);
    }
  },
};
