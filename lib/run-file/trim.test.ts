import { expect, test } from 'vitest';
import { parseTestReport } from '#machines/command-analysis/test-report.ts';
import { countOriginalLines } from '#machines/trace/omission.ts';
import { createDiffLines } from '../code-lines.ts';
import { CallTrimmer } from './trim.ts';

const createLines = (count, prefix = 'line') =>
  Array.from({ length: count }, (_, index) => `${prefix} ${index + 1}`);
const trimCall = (entry) => new CallTrimmer(4).trimCall({ output: '', ...entry });
const trimOutput = (lines, bash = 'npm test | cat') => trimCall({ bash, output: lines.join('\n') }).output;
const surroundLines = (...lines) => [...createLines(500), ...lines, ...createLines(500)];

test('long output keeps its start and end, and the marker counts the rest', () => {
  const lines = trimOutput(createLines(50)).split('\n');
  expect(lines).toEqual(['line 1', 'line 2', '[… 46 lines omitted …]', 'line 49', 'line 50']);
  expect(countOriginalLines(lines)).toBe(50);
});

test('a marker does not replace a single line', () => {
  expect(trimOutput(createLines(5))).toBe(createLines(5).join('\n'));
});

test('a long line is cut between code points', () => {
  expect(trimOutput(['😀'.repeat(1000)])).toBe(
    `${'😀'.repeat(200)}[… 600 characters omitted …]${'😀'.repeat(200)}`,
  );
});

test('a test summary and its reason survive in the middle of the output', () => {
  const output = trimOutput(
    surroundLines('E   assert 1 == 2', ...createLines(90), '1 failed, 2 passed in 0.1s'),
  );
  expect(parseTestReport(output)).toMatchObject({ counts: '1 failed, 2 passed', reason: 'assert 1 == 2' });
  expect(output.split('\n').length).toBeLessThan(15);
});

test.each(['a.ts(1,2): error TS2322: Wrong type', 'diff --git a/b.ts b/b.ts'])('"%s" survives', (line) => {
  expect(trimOutput(surroundLines(line))).toContain(line);
});

test('a test count that depends on every line is unchanged', () => {
  const output = trimOutput([...createLines(900, '--- PASS: Test'), 'ok  \tpackage']);
  expect(parseTestReport(output).counts).toBe('900 passed');
});

test('a written file is trimmed', () => {
  const { args } = trimCall({
    tool: 'write',
    args: { path: 'a', content: `${createLines(9).join('\n')}\n` },
  });
  expect(args.content).toBe('line 1\nline 2\n[… 5 lines omitted …]\nline 8\nline 9\n');
});

test('a trimmed edit shows the changes of the original, and no others', () => {
  const createText = (lines) => [...createLines(30, 'head'), ...lines, ...createLines(30, 'tail')].join('\n');
  const edit = { oldText: createText(createLines(9, 'old')), newText: createText(['new']) };
  const [{ oldText, newText }] = trimCall({ tool: 'edit', args: { path: 'a', edits: [edit] } }).args.edits;
  const changes = createDiffLines({ path: 'a', before: oldText, after: newText }, {})
    .filter(({ sign }) => sign === '+' || sign === '-')
    .map(({ sign, text }) => sign + text);
  expect(changes).toEqual(['-old 1', '-old 2', '-[… 5 removed lines omitted …]', '-old 8', '-old 9', '+new']);
  expect(newText).toContain('[… 26 unchanged lines omitted …]');
});
