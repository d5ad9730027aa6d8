import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createProjectArchive } from './archive.ts';
import { PYTHON_FILES } from './python-files.ts';
import { selectLevelFiles } from './select-files.ts';

const createLevel = (name, part, previousNames = []) => ({
  name,
  title: name,
  part,
  previousNames,
  fileNames: { python: `${part ?? 'loop'}.py` },
  scenarios: [{ name }],
  starter: { python: `${name} starter` },
  solution: { python: `${name} example` },
});
const LEVELS = [
  createLevel('first'),
  createLevel('second', undefined, ['first']),
  createLevel('tools', 'tools'),
];
const createRecord = (text, hasPassed?, versions?) => ({ savedAt: 1, value: { text, hasPassed }, versions });

function downloadProject(currentName, records, levels = LEVELS) {
  const store = { get: (key) => records[key.replace(/^code:|\/python$/g, '')] };
  const currentLevel = levels.find(({ name }) => name === currentName);
  const archive = createProjectArchive('python', selectLevelFiles(store, levels, currentLevel, 'python'), '');
  return Object.fromEntries(
    Object.entries(unzipSync(archive)).map(([path, bytes]) => [
      path.replace('my-agent/', ''),
      strFromU8(bytes),
    ]),
  );
}

test('a file that the learner has not written is the most advanced example', () => {
  const files = downloadProject('tools', {});

  expect(files).toMatchObject({ 'loop.py': 'second example', 'tools.py': 'tools example' });
  expect(files['README.md']).toContain('`tools.py`: The example solution of "tools".');
});

test('another file is the code that passed, and later code is a draft', () => {
  const files = downloadProject('tools', {
    first: createRecord('passed', true),
    second: createRecord('unfinished'),
  });

  expect(files).toMatchObject({ 'loop.py': 'passed', 'drafts/loop.py': 'unfinished' });
  expect(files['README.md']).toMatch(/`loop.py`: Yours. It passed "first". .*`drafts\/loop.py`/);
});

test.each(['first', 'tools'])(
  'a version that passed is used after an edit, in a download from %s',
  (name) => {
    const files = downloadProject(name, {
      tools: createRecord('edited', undefined, [createRecord('passed', true)]),
    });

    expect(files).toMatchObject({ 'tools.py': 'passed', 'drafts/tools.py': 'edited' });
  },
);

test.each([
  ['first', 'second'],
  ['second', 'first'],
])('the unfinished code of %s is a draft if the loop has passed %s', (currentName, passedName) => {
  const files = downloadProject(currentName, {
    [currentName]: createRecord('unfinished'),
    [passedName]: createRecord('passed', true),
  });

  expect(files).toMatchObject({ 'loop.py': 'passed', 'drafts/loop.py': 'unfinished' });
});

test('the code in the editor is used if it has passed', () => {
  const files = downloadProject('first', {
    first: createRecord('current', true),
    second: createRecord('advanced', true),
  });

  expect(files['loop.py']).toBe('current');
});

test('the current file is included if no version has passed, and is reported and tested last', () => {
  const files = downloadProject('first', { first: createRecord('unfinished') });

  expect(files['loop.py']).toBe('unfinished');
  expect(files['README.md']).toContain('`loop.py`: Yours. **It has not passed** "first".');
  expect(JSON.parse(files['scenario-tests/scenarios.json'])).toEqual([
    { name: 'tools.py: tools', suppliedFileName: 'tools.py' },
    { name: 'loop.py: first' },
  ]);
});

test('a course without a level of the loop gets a loop', () => {
  expect(downloadProject('tools', {}, LEVELS.slice(2))['loop.py']).toContain('def run_agent');
});

test('the example is the most advanced solution that is published in the language', () => {
  const levels = LEVELS.with(1, { ...LEVELS[1], solution: { javascript: 'second example' } });

  expect(downloadProject('tools', {}, levels)['loop.py']).toBe('first example');
});

test('a file with no published solution and no code is the default', () => {
  const levels = [{ ...LEVELS[1], starter: {}, solution: {} }];

  expect(downloadProject('second', {}, levels)['loop.py']).toBe(PYTHON_FILES['loop.py']);
});
