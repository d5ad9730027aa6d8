import { stringify } from 'yaml';
import { expect, test } from 'vitest';
import { PYTHON_FILES } from '#lib/loop-project/python-files.ts';
import { loadTestCourse } from './fixtures/courses.ts';

test('a course lists each level of its published lessons once', async () => {
  const level = stringify({
    title: 'Edit',
    part: 'tools',
    tests: { crlf: 'CRLF' },
    starter: { python: '', typescript: '' },
  });
  const { levels, formattedDiagnostics } = await loadTestCourse({
    'lessons/a.mdx': '# A\n\n<Level name="published" />\n',
    'lessons/b.mdx': '# B\n\n<Level name="published" />\n',
    'lessons/c.mdx': '---\ndraft: true\n---\n\n# C\n\n<Level name="draft" />\n',
    'levels/published.yaml': level,
    'levels/draft.yaml': level,
  });

  expect(formattedDiagnostics).toEqual([]);
  expect(levels.map(({ name }) => name)).toEqual(['published']);
});

test.each([
  [3, 4],
  [30, 22],
])('a level whose solution adds %i lines takes %i minutes', async (lineCount, expectedMinutes) => {
  const starter = 'import json\n'.repeat(50);
  const { outline } = await loadTestCourse({
    'lessons/a.mdx': '# A\n\n<Level name="edit" />\n',
    'levels/edit.yaml': stringify({
      title: 'Edit',
      part: 'tools',
      tests: { crlf: 'CRLF' },
      starter: { python: starter, typescript: '' },
      solution: { python: starter + 'pass\n\n'.repeat(lineCount), typescript: '// Solved.' },
    }),
  });

  expect(outline.modules[0].lessons[0].minutes).toBe(expectedMinutes);
});

const createLevel = (overrides) =>
  stringify({
    title: 'Loop',
    starter: { python: 'pass' },
    solution: { python: 'first_answer()' },
    scenarios: [{ name: 'Answer', prompt: 'Hello', turns: [{ say: 'Hi' }] }],
    ...overrides,
  });
const UNPUBLISHED = { publishSolution: false };
const NEXT_LEVEL = { after: 'a', starter: undefined, solution: { python: 'second_answer()' } };

test('a level after a level in two languages may have one', async () => {
  const { levels } = await loadTestCourse({
    'lessons/a.mdx': '# A\n\n<Level name="a" />\n\n<Level name="b" />\n',
    'levels/a.yaml': createLevel({
      starter: { python: '', typescript: '' },
      solution: { python: 'p', typescript: 't' },
    }),
    'levels/b.yaml': createLevel({ ...NEXT_LEVEL, solution: { typescript: 'u' } }),
  });

  expect(levels.map(({ languages }) => languages)).toEqual([['python', 'javascript'], ['javascript']]);
  expect(levels[1].starter).toEqual({ javascript: 't' });
});

test.each([
  ['"starter" has no code', { a: { starter: {} } }],
  [
    'Only one of "starter" and "solution" has "typescript"',
    { a: { starter: { python: '', typescript: '' } } },
  ],
  ['has no typescript code to continue from', { a: {}, b: { ...NEXT_LEVEL, solution: { typescript: 't' } } }],
  ['has no typescript solution', { a: { otherSolutions: [{ language: 'typescript', code: 't' }] } }],
  ['also solves "a"', { a: UNPUBLISHED, b: { ...NEXT_LEVEL, publishSolution: true } }],
  [
    'contain it in levels/b.yaml',
    { a: UNPUBLISHED, b: { ...NEXT_LEVEL, starter: { python: '  first_answer()' } } },
  ],
  ['contain it in levels/a.de.yaml', { a: UNPUBLISHED, 'a.de': { solution: { python: 'erste_antwort()' } } }],
  [
    "contain it in the download's loop.py",
    { a: { ...UNPUBLISHED, solution: { python: PYTHON_FILES['loop.py'] } } },
  ],
  [
    '"tools" cannot be omitted',
    { a: { ...UNPUBLISHED, part: 'tools', tests: { crlf: 'CRLF' }, scenarios: [] } },
  ],
  ['a lesson links to this file', { a: UNPUBLISHED }, '[Source](../levels/a.yaml)'],
])('reports the error: %s', async (expectedMessage, levels, lessonText = 'Text') => {
  const { formattedDiagnostics } = await loadTestCourse({
    'lessons/a.mdx': `# A\n\n${lessonText}\n`,
    ...Object.fromEntries(
      Object.entries(levels).map(([name, level]) => [`levels/${name}.yaml`, createLevel(level)]),
    ),
  });

  expect(formattedDiagnostics).toEqual([expect.stringContaining(expectedMessage)]);
});
