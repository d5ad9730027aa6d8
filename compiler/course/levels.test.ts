import { stringify } from 'yaml';
import { expect, test } from 'vitest';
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
