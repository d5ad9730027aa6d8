import { expect, test } from 'vitest';
import { findOutputMismatch, normalizeOutput } from './output.ts';

const OUTPUTS = {
  'node:test spec': (time, name) => `✖ ${name} (${time}.5ms)\nℹ pass 0\nℹ fail 1\nℹ duration_ms ${time}.5\n`,
  'node:test TAP': (time, name) => `not ok 1 - ${name}\n  duration_ms: ${time}.5\n# pass 0\n# fail 1\n`,
  unittest: (time, name) => `FAIL: ${name}\nRan 1 test in 0.${time}s\n\nFAILED (failures=1)\n`,
  pytest: (time, name) => `FAILED a.py::${name}\n===== 1 failed in 0.${time}s =====\n`,
  vitest: (time, name) =>
    `   × ${name} ${time}ms\n      Tests  1 failed (1)\n   Start at  10:00:${time}\n   Duration  ${time}ms\n`,
  jest: (time, name) =>
    `  ✕ ${name} (${time} ms)\nTests:       1 failed, 1 total\nTime:        0.${time} s\n`,
  go: (time, name) => `--- FAIL: ${name} (0.${time}s)\nFAIL\tshop\t0.${time}s\n`,
  cargo: (time, name) =>
    `thread '${name}' (${time}) panicked at a.rs:1:1:\ntest result: FAILED. 0 passed; 1 failed; finished in 0.${time}s\n`,
};

test.each(Object.entries(OUTPUTS))('%s output is recorded without durations', (_, createOutput) => {
  expect(normalizeOutput(createOutput(11, 'trims'))).toBe(normalizeOutput(createOutput(47, 'trims')));
});

test.each(Object.entries(OUTPUTS))('%s output differs if another test fails', (_, createOutput) => {
  expect(findOutputMismatch(createOutput(11, 'trims'), createOutput(11, 'pads'))).toEqual({
    recorded: expect.stringContaining('trims'),
    actual: expect.stringContaining('pads'),
  });
});

test('the order of parallel tests is ignored', () => {
  const [first, second, summary] = ['test a ... ok\n', 'test b ... ok\n', 'test result: ok. 2 passed\n'];
  expect(findOutputMismatch(first + second + summary, second + first + summary)).toBeUndefined();
});

test('only the address of an object is removed', () => {
  expect(normalizeOutput('<Cart object at 0x7f00aa10> at 0xFF00\n')).toBe('<Cart object> at 0xFF00\n');
});

test("vitest's performance hints are not recorded", () => {
  const summary = '      Tests  1 passed (1)\n';
  const timings =
    '   Start at  10:00:00\n   Duration  9ms\n\n    Isolate  9ms each\n             9ms faster\n';
  expect(normalizeOutput(summary + timings)).toBe(summary);
});
