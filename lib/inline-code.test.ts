import { expect, test } from 'vitest';
import { splitInlineCode } from './inline-code.ts';

test.each([
  ['--tools', [{ text: '--tools', className: 'short-word' }]],
  ['--dangerously-skip-permissions', [{ text: '--dangerously-skip-permissions', className: 'long-word' }]],
  ['ls -l', [{ text: 'ls' }, { text: ' ' }, { text: '-l', className: 'short-word' }]],
  ['git status', [{ text: 'git status' }]],
])('only the hyphenated words of "%s" get a class', (code, expected) => {
  expect(splitInlineCode(code)).toEqual(expected);
});
