import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createTempDirectory } from '../../course/fixtures/courses.ts';
import { CourseDirectory } from '../../fs/course-directory.ts';
import { DiagnosticCollector } from '../../diagnostics/diagnostics.ts';
import { validateRun, generateBranches } from './validate.ts';
import { RunLoader } from './run-loader.ts';

const createTurns = (count, createCall) =>
  Array.from({ length: count }, (_, index) => ({ calls: [createCall(index)] }));
const createOffer = (text, call) => ({ text, replies: [{ resume: true, turns: [{ calls: [call] }] }] });
const readFile = () => ({ read: 'page1.txt' });

function loadRun(fields) {
  const root = createTempDirectory({
    ...Object.fromEntries(Array.from({ length: 9 }, (_, index) => [`workspaces/w/page${index}.txt`, 'a\n'])),
    'runs/a.yaml': stringify({ title: 'A', prompt: 'Go.', workspace: 'w', ...fields }),
  });
  return new RunLoader(new CourseDirectory(root), new DiagnosticCollector()).loadRun('a');
}

function listErrors(fields) {
  const diagnostics = new DiagnosticCollector();
  validateRun(loadRun(fields), diagnostics);
  return diagnostics.errors.map(({ message }) => message);
}

test('a missing file in pass 9 of repeat is an error', () => {
  expect(listErrors({ repeat: [{ calls: [{ read: 'page{n}.txt' }] }] })).toEqual([
    expect.stringContaining('page9.txt'),
  ]);
});

test('turns that only read add no branches', () => {
  const offers = ['One', 'Two'].map((text) => createOffer(text, { write: text, content: '' }));
  const countBranches = (turnCount) =>
    [
      ...generateBranches(
        loadRun({ turns: createTurns(turnCount, readFile), offers }),
        new DiagnosticCollector(),
      ),
    ].length;
  expect(countBranches(50)).toBe(countBranches(5));
});

test('a call that fails only after two messages around one turn is an error', () => {
  const turns = createTurns(30, (index) => ({ write: 'page1.txt', content: index === 20 ? 'x y' : 'x' }));
  const offers = [
    createOffer('One', { edit: 'page1.txt', edits: [{ oldText: 'y', newText: 'x' }], fails: true }),
    createOffer('Two', { edit: 'page1.txt', edits: [{ oldText: 'x x', newText: 'z' }], fails: true }),
  ];
  expect(listErrors({ turns, offers })).toEqual([
    expect.stringContaining('This call succeeds'),
    expect.stringContaining('This call succeeds'),
  ]);
});

test('a run with too many branches is refused', () => {
  const turns = createTurns(400, (index) => ({ write: 'page1.txt', content: `${index}` }));
  expect(listErrors({ turns, offers: [createOffer('One', readFile())] })).toEqual([
    expect.stringContaining('exceed the limit of 100,000 turns'),
  ]);
});

test.each([
  [{ bash: 'ls', fails: true }, []],
  [{ bash: 'ls' }, ['This call fails: Tool bash not found']],
  [{ write: 'page1.txt', content: '' }, ['This call fails: Tool write not found']],
  [{ bash: 'ls', output: '' }, [expect.stringContaining('"tools" does not list bash')]],
  [readFile(), []],
])('with tools: [read], the call %j has the errors %j', (call, expectedErrors) => {
  expect(listErrors({ tools: ['read'], turns: [{ calls: [call] }] })).toEqual(expectedErrors);
});

test.each([{ tools: ['grep'] }, { tools: ['read'], origin: 'captured', workspace: undefined }])(
  'a run with %j does not load',
  (fields) => {
    const turns = [{ say: 'Done.' }];
    expect(loadRun({ ...fields, turns, tools: undefined })).toBeDefined();
    expect(loadRun({ ...fields, turns })).toBeUndefined();
  },
);

test.each([
  [{ passes: 'make' }, {}, 'This command has no recorded output.'],
  [{ changes: 'built.txt' }, {}, 'This command has no recorded output.'],
  [{ passes: 'make' }, { output: '', exit: 1 }, 'No branch of the run meets this goal.'],
])('the goal %j with the recording %j has the single error %j', (happens, recording, expectedError) => {
  const goals = [{ text: 'Build it.', hint: 'Run make.', happens }];
  expect(listErrors({ goals, turns: [{ calls: [{ bash: 'make', ...recording }] }] })).toEqual([
    expectedError,
  ]);
});
