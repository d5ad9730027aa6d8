import { expect, test } from 'vitest';
import { applyBashLimits } from './bash-limits.ts';
import { calculateExpression } from './calculator.ts';
import { PI_TOOLS } from './registry.ts';
import { createFactSearch } from './search.ts';

test.each([
  ['3-5', '-2'],
  ['-5+3', '-2'],
  ['2*-3', '-6'],
  ['0.1 + 0.2', '0.3'],
  ['2 ** 3 ** 2', '512'],
  ['(-2)**2', '4'],
  ['-2**2', '-4'],
  ['-(2)**2', '-4'],
  ['-(-2)**3', '8'],
  ['2 ** -1 ** 2', '0.5'],
  ['2**53', '9007199254740992'],
  ['9007199254740993 + 2', '9007199254740995'],
  ['3**40 / 3', '4052555153018976267'],
  ['2.0**64 % 1000', '616'],
  ['2**64 / 3', '6.14891469123652e+18'],
  ['(-8)**0.5', /not a real number/],
  ['9**9**9', /Overflow/],
  ['0.3%0.1', '0'],
  ['(0.1+0.2) % .1', '0'],
  ['1/3*3 % 1', '0'],
  ['0.3//0.1', '3'],
  ['1 + 7//2*2', '7'],
  ['-7//2', '-4'],
  ['-7%2', '1'],
  ['0.7 % -0.2', '-0.1'],
  ['0.7 // -0.2', '-4'],
  ['(-0.5)**-3', '-8'],
  ['1.0000001 - 1', '1e-7'],
  ['3e-1 % 1E-1', '0'],
  ['1.0000001**1e7', '2.71828169413208'],
  ['(-1)**(10**30+1)', '-1'],
  ['1e-999999999', '0'],
  ['1//0', /Division by zero/],
  ['3×4', /Write \* instead of ×/],
  ['3 x 4', /Write \* instead of x/],
  ['8÷2−1', /\/ instead of ÷.*- instead of −/],
  ['2^3', /power with \*\*/],
  ['2²', /power with \*\*/],
  ['√9', /square root/],
  ...['1,000', '1 000', '1\u202f000', "1'000", '1_000', '1.000.000', '1,5'].map((text) => [
    text,
    /separators/,
  ]),
  ['15% of 80', /remainder/],
  ['3 +', /Use only numbers/],
  ['(1)(2)', /between factors/],
  ['(1', /Unclosed/],
  ['()', /not arithmetic/],
  ['True', /True is not a number/],
  ['1/0', /Division by zero/],
  ['10**400', /Overflow/],
  ['alert(1)', /not arithmetic/],
  ['('.repeat(9999), /Keep it to 500/],
])('the calculator answers %.20s', (expression, expected) => {
  const { text, isError } = calculateExpression(expression).result;
  expect(text).toEqual(typeof expected === 'string' ? expected : expect.stringMatching(expected));
  expect(isError).toBe(typeof expected !== 'string');
});

test('search needs every word, and says when it finds nothing', () => {
  const search = createFactSearch(['The height of the tower is 3 metres.']);
  expect([search("Tower's HEIGHT").text, search('tower age').text]).toEqual([
    'The height of the tower is 3 metres.',
    'No result for "tower age".',
  ]);
});

test.each([
  [[['one', '$&']], '$& two two\n'],
  [[['two', '2']], /Found 2 occurrences/],
  [[['three', '3']], /Could not find/],
  [
    [
      ['one t', 'x'],
      ['e two', 'y'],
    ],
    /overlap in/,
  ],
])('edit %j', (pairs, expected) => {
  const edits = pairs.map(([oldText, newText]) => ({ oldText, newText }));
  const result = PI_TOOLS.get('edit').execute({ path: './a', edits }, new Map([['a', 'one two two\n']]));
  expect(result.changes?.[0].after ?? result.text).toEqual(
    typeof expected === 'string' ? expected : expect.stringMatching(expected),
  );
});

test('read stops at 2,000 lines and says how to go on', () => {
  const { text } = PI_TOOLS.get('read').execute({ path: 'a' }, new Map([['a', 'x\n'.repeat(3000)]]));
  expect(text).toMatch(/\[Showing lines 1-2000 of 3001. Use offset=2001 to continue.\]$/);
});

test('the file that a truncation notice names holds the full output', () => {
  const fullOutput = 'x\n'.repeat(3000);
  const { output, changes } = applyBashLimits({ output: fullOutput, exitCode: 0 });
  expect(changes).toEqual({ [/Full output: (.+)\]$/.exec(output)[1]]: fullOutput });
});

test('output that is too long to store is not saved, and the notice says so', () => {
  const { output, changes } = applyBashLimits({ output: 'x\n'.repeat(200_000), exitCode: 0 });
  expect(output).toContain('Could not save the full output');
  expect(changes).toBeUndefined();
});
