import { expect, test } from 'vitest';
import { injectContentSecurityPolicy } from './csp.ts';

test('the policy precedes the first script', () => {
  const html =
    '<!DOCTYPE html><html lang="en"><head><meta charSet="utf-8"/><script>run()</script></head></html>';

  expect(injectContentSecurityPolicy(html, [])).toMatch(
    /Content-Security-Policy" content="[^"]*'sha256-[^"]*"\/><script>/,
  );
});

test.each(['', '<!DOCTYPE html><html><head></head><body><meta charSet="utf-8"/></body></html>'])(
  'a page that cannot carry the policy fails the build: %j',
  (html) => expect(() => injectContentSecurityPolicy(html, [])).toThrow('for the Content-Security-Policy'),
);
