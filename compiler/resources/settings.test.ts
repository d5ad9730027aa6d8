import { expect, test } from 'vitest';
import { settingsSchema } from './settings.ts';

test.each([
  ['https://lms.example.org', true],
  ['https://LMS.example.org:8443/', true],
  ['*', false],
  ['null', false],
  ['https://*.example.org', false],
  ['https://example.org/course/1', false],
  ['lms.example.org', false],
  ['file:///', false],
])('the validity of %s in embedOrigins is %s', (origin, isValid) => {
  expect(settingsSchema.safeParse({ embedOrigins: [origin] }).success).toBe(isValid);
});
