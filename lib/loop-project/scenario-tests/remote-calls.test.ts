import { expect, test } from 'vitest';
import { createNodeEngines } from '#compiler/runtime/node-runner.ts';
import { callLearner, createAsyncFunction, createObject, HostError } from '#machines/levels/parts/part.ts';
import { PARTS } from '#machines/levels/parts/registry.ts';
import { runLevel } from '#workers/shell/levels/run-level.ts';

const engines = createNodeEngines();

const CODE = {
  python: `class Counter:
    def __init__(self, host):
        self.host = host
    def add_twice(self, value):
        try:
            self.host.fail()
        except RuntimeError as error:
            return [self.host.apply_function(lambda n: n * 2, value) + self.host.start_value, str(error)]
def create_counter(host):
    return Counter(host)
def raise_error():
    raise ValueError("bad")
`,
  javascript: `class Counter {
  constructor(host) { this.host = host; }
  async addTwice(value) {
    try { this.host.fail(); } catch (error) {
      return [(await this.host.applyFunction((n) => n * 2, value)) + this.host.startValue, error.message];
    }
  }
}
export const createCounter = (host) => new Counter(host);

export function raiseError() {
  throw new Error('bad');
}
`,
};

test.each(['python', 'javascript'])('the grader and %s code call each other', async (language) => {
  const received = [];
  const host = createObject({
    startValue: 1,
    fail() {
      throw new HostError('refused');
    },
    applyFunction: createAsyncFunction((learnerFunction, value) => callLearner(learnerFunction, value)),
  });
  PARTS.sample = {
    fileNames: { python: 'sample.py', javascript: 'sample.ts' },
    tests: {
      *count() {
        const counter = yield* callLearner('createCounter', host);
        received.push(counter.host === host, yield* callLearner(counter.addTwice, 20));
      },
      *fail() {
        yield* callLearner('raiseError');
      },
    },
  };
  const scenarios = ['count', 'fail'].map((name) => ({ name, part: 'sample', test: name }));
  await engines[language].load();

  const { results } = await runLevel({ language, code: CODE[language], scenarios, seed: 1 }, engines);

  expect(received).toEqual([true, [41, 'refused']]);
  expect(results.map(({ failure }) => failure)).toMatchObject([
    undefined,
    { key: 'exceptionAtLine', values: { line: 12 } },
  ]);
});
