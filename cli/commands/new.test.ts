import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';

const runCli = (cwd, ...args) =>
  spawnSync(process.execPath, [join(PACKAGE_ROOT, 'cli/bin.mjs'), ...args], { cwd, encoding: 'utf8' });

test.each([
  ['the starter course', 'lessons/02-tasks.mdx', true],
  ['an empty course', 'tasks.mdx', false],
])(
  'a new exercise and a new level pass check and verify in %s',
  (_description, lessonPath, isInitialized) => {
    const courseDirectory = createTempDirectory({});
    if (isInitialized) runCli(courseDirectory, 'init');

    const lessonLines = ['exercise', 'level'].map(
      (kind) => /<.+\/>/.exec(runCli(courseDirectory, 'new', kind, 'Über: "$title" #1').stdout)[0],
    );
    writeFileSync(join(courseDirectory, lessonPath), `# Tasks\n\n${lessonLines.join('\n\n')}\n`);

    expect(runCli(courseDirectory, 'check').stdout).toContain(': 0 errors, 0 warnings');
    expect(runCli(courseDirectory, 'verify').stdout).toContain('1 exercise, 1 level: 0 errors, 0 warnings');
  },
);

test.each([
  ['level', 'levels/unit/Mean.yml', 'levels/unit/Mean.yml exists already'],
  ['exercise', 'exercises/mean.yaml', 'exercises/mean.yaml exists already'],
  ['exercise', 'runs/mean-solution.yaml', 'runs/mean-solution.yaml exists already'],
  ['exercise', 'workspaces/Mean-checks/notes.txt', 'workspaces/Mean-checks exists already'],
  ['exercise', 'workspaces', 'workspaces is not a directory'],
  ['exercise', '.gitignore', 'would be ignored by the pattern "mean/" in .gitignore:1'],
])('new %s writes nothing if %s conflicts', (kind, existingPath, expectedMessage) => {
  const courseDirectory = createTempDirectory({ [existingPath]: 'mean/\n' });
  const initialPaths = readdirSync(courseDirectory, { recursive: true });

  const result = runCli(courseDirectory, 'new', kind, 'mean');

  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(expectedMessage) });
  expect(readdirSync(courseDirectory, { recursive: true })).toEqual(initialPaths);
});

test('new level says where to write the task', () => {
  expect(runCli(createTempDirectory({}), 'new', 'level', 'a').stdout).toContain("the lesson's text above it");
});

test.each(['python', 'typescript'])("a new level's %s starter fits the editor's 64 columns", (language) => {
  const { starter } = parse(readFileSync(join(PACKAGE_ROOT, 'cli/templates/level.yaml'), 'utf8'));

  expect(Math.max(...starter[language].split('\n').map((line) => line.length))).toBeLessThanOrEqual(64);
});
