import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';

const WORKFLOW_PATH = '.github/workflows/pages.yml';
const createManifest = (specifier) => JSON.stringify({ dependencies: { 'turn-by-turn': specifier } });

function runInit(files, courseDirectory = '.') {
  const root = createTempDirectory({ '.git/HEAD': '', ...files });
  const output = execFileSync(process.execPath, ['cli/bin.mjs', 'init', `${root}/${courseDirectory}`], {
    encoding: 'utf8',
  });
  return { root, output };
}

test.each([
  ['.', '.'],
  ['.', 'teaching/my course: 1'],
  ['site', 'site'],
])('the workflow installs in %s and builds in %s', (packageDirectory, courseDirectory) => {
  const { root, output } = runInit(
    { [`${packageDirectory}/package.json`]: createManifest('file:a.tgz') },
    courseDirectory,
  );
  const { steps } = parse(readFileSync(`${root}/${WORKFLOW_PATH}`, 'utf8')).jobs.build;
  expect(steps.flatMap((step) => step['working-directory'] ?? [])).toEqual([
    packageDirectory,
    courseDirectory,
  ]);
  expect(output).not.toContain('The workflow');
});

test('init keeps an existing pages.yml', () => {
  const { root } = runInit({ [WORKFLOW_PATH]: 'name: Mine\n' });
  expect(readFileSync(`${root}/${WORKFLOW_PATH}`, 'utf8')).toBe('name: Mine\n');
});

test.each([
  ['actions/deploy-pages@v5', false],
  ['actions/checkout@v7', true],
])('beside a workflow that uses %s, writing pages.yml is %s', (action, expected) => {
  const { root } = runInit({ '.github/workflows/other.yaml': `uses: ${action}\n` });
  expect(existsSync(`${root}/${WORKFLOW_PATH}`)).toBe(expected);
});

test.each([
  ['needs turn-by-turn in package.json', {}],
  ['outside the repository', { 'package.json': createManifest('file:../a.tgz') }],
  ['which git ignores', { 'package.json': createManifest('file:a.tgz'), '.gitignore': '*.tgz\n' }],
])('init reports a package that npm ci would not find: %s', (expectedText, files) => {
  expect(runInit(files).output).toContain(expectedText);
});
