import { spawnSync } from 'node:child_process';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { simulateOutput, simulateTrace } from './adapter.ts';
import { normalizeOutput } from './format.ts';
import { inputArbitrary } from './inputs.ts';
import { recordings } from './recordings.ts';

test.each(recordings)('the simulator output matches the Pi recording $name', ({ input, output }) => {
  expect(normalizeOutput(simulateOutput(input))).toEqual(normalizeOutput(output));
});

test('the command prints one output per input line and reports the line number of an invalid input', () => {
  const [first, second] = recordings;
  const input = [JSON.stringify(first.input), '', '{"prompt": 1}', JSON.stringify(second.input)].join('\r\n');
  const { stdout, stderr, status } = spawnSync('npm run -s conformance', {
    input,
    shell: true,
    encoding: 'utf8',
  });
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines.map((line) => line.events)).toEqual([first.output.events, undefined, second.output.events]);
  expect(stderr).toContain('Line 3');
  expect(status).toBe(1);
});

describe('for any input', () => {
  const assertProperty = (predicate) =>
    fc.assert(fc.property(inputArbitrary, predicate), { seed: 7, numRuns: 400 });
  const getEventIds = (trace, type) =>
    trace.events.filter((event) => event.type === type).map((event) => event.id);

  test('every call that starts gets exactly one result', () =>
    assertProperty((input) => {
      const trace = simulateTrace(input);
      const started = getEventIds(trace, 'tool_start').sort();
      expect(new Set(started).size).toBe(started.length);
      expect(getEventIds(trace, 'tool_end').sort()).toEqual(started);
      expect(getEventIds(trace, 'tool_result').sort()).toEqual(started);
    }));

  test('results keep request order', () =>
    assertProperty((input) => {
      const trace = simulateTrace(input);
      const requested = trace.calls.filter((call) => call.started).map(({ call }) => call.id);
      expect(getEventIds(trace, 'tool_result')).toEqual(requested);
    }));

  test('a queued message is exactly one of delivered, dequeued or still queued', () =>
    assertProperty((input) => {
      const { events, messages, queued, editor } = simulateOutput(input);
      const allTexts = [
        ...messages.map(({ text }) => text),
        ...queued.steering,
        ...queued.followUp,
        ...editor,
      ];
      for (const { text } of events.filter(({ e }) => e === 'user:steer' || e === 'user:followUp')) {
        expect(allTexts.filter((candidate) => candidate === text)).toHaveLength(1);
      }
    }));

  test('every agent_start has an agent_end, and timestamps never decrease', () =>
    assertProperty((input) => {
      const { events } = simulateTrace(input);
      const countEvents = (type) => events.filter((event) => event.type === type).length;
      expect(countEvents('agent_end')).toBe(countEvents('agent_start'));
      expect(events.map(({ timeMs }) => timeMs)).toEqual(
        events.map(({ timeMs }) => timeMs).sort((a, b) => a - b),
      );
    }));
});
