import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createTempDirectory, loadCourseDirectory } from '../../course/fixtures/courses.ts';
import { DiagnosticCollector } from '../../diagnostics/diagnostics.ts';
import { Cache } from '../../fs/cache.ts';
import { CourseDirectory } from '../../fs/course-directory.ts';
import { verifyCourse } from '../../verify/verify.ts';
import { RunLoader } from './run-loader.ts';

const BASE_RUN = {
  title: 'Base',
  prompt: 'Go.',
  workspace: 'project',
  turns: [{ note: 'First.', calls: [{ bash: 'echo new', output: 'old\n' }] }, { say: 'Done.' }],
};

const createCourse = (keys, baseRun = BASE_RUN) =>
  createTempDirectory({
    'one.md': 'Text',
    'workspaces/project/a.txt': 'a\n',
    'runs/base.yaml': stringify(baseRun),
    'runs/derived.yaml': stringify({ extends: 'base', ...keys }),
  });

function loadDerivedRun(keys) {
  const diagnostics = new DiagnosticCollector();
  const loaded = new RunLoader(new CourseDirectory(createCourse(keys)), diagnostics).loadRun('derived');
  return { run: loaded?.run, errors: diagnostics.errors };
}

test('replaces text and inherits the rest', () => {
  const { run } = loadDerivedRun({
    Title: 'Basis',
    turns: [{ calls: [{ note: 'Neu.' }] }, { say: 'Fertig.' }],
  });
  expect(run).toMatchObject({
    title: 'Basis',
    prompt: 'Go.',
    files: { 'a.txt': 'a\n' },
    turns: [
      { note: 'First.', calls: [{ note: 'Neu.', recording: { output: 'old\n' } }] },
      { text: 'Fertig.' },
    ],
  });
});

test('a key without a value removes the inherited key', () => {
  expect(loadDerivedRun({ turns: [{ note: null }] }).run.turns[0]).not.toHaveProperty('note');
});

test('a replaced call does not inherit the recording', () => {
  const [call] = loadDerivedRun({ turns: [{ calls: [{ bash: 'ls' }] }] }).run.turns[0].calls;
  expect([call.args.command, call.recording]).toEqual(['ls', undefined]);
});

test('inheritTurns omits the later turns', () => {
  const { run } = loadDerivedRun({ inheritTurns: 1, turns: [{}, { calls: [{ read: 'a.txt' }] }] });
  expect(run.turns.map(({ text, calls }) => text ?? calls[0].tool)).toEqual(['bash', 'read']);
});

test.each([
  [{ extends: 'derived' }, 1, 'Circular "extends"'],
  [{ extends: 'missing' }, 1, 'There is no run "missing"'],
  [{ turns: [{ nite: 'Typo.' }] }, 3, 'nite'],
])('%j is reported at line %i', (keys, line, expectedMessage) => {
  expect(loadDerivedRun(keys).errors).toMatchObject([
    { file: 'runs/derived.yaml', line, message: expect.stringContaining(expectedMessage) },
  ]);
});

test('a change to the extended run invalidates the cached validation', async () => {
  const [root, cache] = [createCourse({}), new Cache(createTempDirectory({}))];
  await loadCourseDirectory(root, cache);
  writeFileSync(
    join(root, 'runs/base.yaml'),
    stringify({ ...BASE_RUN, turns: [{ calls: [{ read: 'b' }] }] }),
  );
  const { diagnostics } = await loadCourseDirectory(root, cache);
  expect(diagnostics.errors.map(({ file }) => file)).toEqual(['runs/base.yaml', 'runs/derived.yaml']);
});

test('verify --update records each command in the file that defines it', async () => {
  const root = createCourse({ turns: [{ calls: [{ note: 'Inherited.' }, { bash: 'echo own' }] }] });
  const { diagnostics } = await verifyCourse(new CourseDirectory(root), { update: true, timeoutSeconds: 20 });
  const listOutputs = (name) =>
    readFileSync(join(root, `runs/${name}.yaml`), 'utf8').match(/(?<=output: \|\s+)\w+/g);
  expect(diagnostics.errors).toEqual([]);
  expect([listOutputs('base'), listOutputs('derived')]).toEqual([['new'], ['own']]);
});
