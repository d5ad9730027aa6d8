import { expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { createTempDirectory } from '../course/fixtures/courses.ts';
import { CourseDirectory } from '../fs/course-directory.ts';
import { verifyCourse } from './verify.ts';

vi.setConfig({ testTimeout: 120_000 });

const createTest = (statement) =>
  `import { test } from 'node:test';\nimport assert from 'node:assert';\nimport { size } from './size.js';\n${statement}\ntest('size', () => assert.equal(size, 2));\n`;

async function verifyExercise(files, timeoutSeconds = 30) {
  const turns = [{ calls: [{ write: 'size.js', content: 'export const size = 2;' }] }, { say: 'Done.' }];
  const root = createTempDirectory({
    'workspaces/w/size.js': 'export const size = 1;',
    'runs/a.yaml': stringify({ title: 'A', prompt: 'Go.', workspace: 'w', turns }),
    'exercises/a.yaml': 'title: A\nsolution: a\nchecks: checks\n',
    ...files,
  });
  const { diagnostics, exerciseCount } = await verifyCourse(new CourseDirectory(root), { timeoutSeconds });
  expect(exerciseCount).toBe(1);
  return diagnostics.all.map(({ severity, message }) => `${severity}: ${message}`);
}

test.each([
  ['pytest', 'test_size.py', 'import pytest\n'],
  ['node:child_process', 'size.test.js', createTest("import 'node:child_process';")],
  ['Buffer', 'size.test.js', createTest("Buffer.from('a');")],
])('checks that need %s are an error', async (dependency, path, text) => {
  expect(await verifyExercise({ [`workspaces/checks/${path}`]: text })).toEqual([
    expect.stringMatching(`^error: .*runtime has no "${dependency}"`),
  ]);
});

test('visible tests that need a package are a warning', async () => {
  const problems = await verifyExercise({
    'workspaces/checks/size.test.js': createTest(''),
    'workspaces/w/visible.test.js': "import 'vitest';",
  });
  expect(problems).toEqual([expect.stringMatching(/^warning: .*runtime has no "vitest"/)]);
});

test.each([
  ['test_size.py', 'while True: pass\n'],
  ['size.test.js', createTest('for (;;);')],
])('an infinite loop in %s is an error', async (path, text) => {
  expect(await verifyExercise({ [`workspaces/checks/${path}`]: text }, 0.5)).toEqual([
    expect.stringContaining('time out after 0.5 s'),
  ]);
});
