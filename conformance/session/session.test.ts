import { expect, test } from 'vitest';
import { simulateSession } from './adapter.ts';
import { RECORDED_INPUTS } from './inputs.ts';
import { readRecordings } from './recordings.ts';

const recordings = readRecordings();

test.each(Object.entries(RECORDED_INPUTS))('the session layer matches the Pi recording %s', (name, input) => {
  expect(simulateSession(input)).toEqual(recordings.get(name));
});
