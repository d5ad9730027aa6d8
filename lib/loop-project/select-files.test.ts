import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createProjectArchive } from './archive.ts';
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

test('a version that passed is used after the learner edits it', () => {
  const files = downloadProject('first', {
    tools: createRecord('edited', undefined, [createRecord('passed', true)]),
  });

  expect(files).toMatchObject({ 'tools.py': 'passed', 'drafts/tools.py': 'edited' });
});

test('the current file is included although it has not passed, and is reported and tested last', () => {
  const files = downloadProject('first', { first: createRecord('unfinished') });

  expect(files['loop.py']).toBe('unfinished');
  expect(files['README.md']).toContain('`loop.py`: Yours. **It has not passed** "first".');
  expect(JSON.parse(files['scenario-tests/scenarios.json'])).toEqual([
    { name: 'tools.py: tools' },
    { name: 'loop.py: first' },
  ]);
});

test('a course without a level of the loop gets a loop', () => {
  expect(downloadProject('tools', {}, LEVELS.slice(2))['loop.py']).toContain('def run_agent');
});
