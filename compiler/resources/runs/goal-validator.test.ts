import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createTempDirectory } from '../../course/fixtures/courses.ts';
import { DiagnosticCollector } from '../../diagnostics/diagnostics.ts';
import { CourseDirectory } from '../../fs/course-directory.ts';
import { RunLoader } from './run-loader.ts';
import { validateRun } from './validate.ts';

const WRITE = { write: 'src/notes.txt', content: 'draft' };
const BLOCKABLE_WRITE = { ...WRITE, ifBlocked: [{ say: 'I left it.' }] };

function listProblems(goal, call = BLOCKABLE_WRITE) {
  const turns = [{ calls: [call] }, { calls: [{ bash: 'make', output: '' }] }, { say: 'Done.' }];
  const goals = [{ text: 'Goal.', hint: 'Hint.', ...goal }];
  const root = createTempDirectory({
    'workspaces/w/a.txt': 'a\n',
    'runs/a.yaml': stringify({ title: 'A', prompt: 'Go.', workspace: 'w', turns, goals }),
  });
  const diagnostics = new DiagnosticCollector();
  const loaded = new RunLoader(new CourseDirectory(root), diagnostics).loadRun('a');
  if (loaded) validateRun(loaded, diagnostics);
  return diagnostics.all.map(({ severity, message, hint }) => `${severity}: ${message} ${hint}`);
}

test.each([
  [{ never: [{ changes: 'src/note.txt' }] }, /^error: .*cannot fail.*Did you mean "src\/notes.txt"/],
  [{ never: [{ changes: 'src/' }] }, /^error: .*Did you mean "src"/],
  [{ never: [{ changes: 'src', containing: 'final' }] }, /^error: .*contains "final"/],
  [{ never: [{ passes: 'maek' }] }, /^error: .*contains "maek".*make/],
  [{ never: [{ changes: 'src' }, { changes: 'a.txt' }] }, /^warning: No branch changes "a.txt"/],
  [{ happens: { passes: 'make' }, never: [{ changes: 'a.txt' }] }, /^error: .*cannot fail/],
  [{ happens: { changes: 'src/note.txt' } }, /meets this goal.*Did you mean "src\/notes.txt"/],
  [{ happens: { passes: 'make' }, after: { changes: 'a.txt' } }, /meets this goal.*"a.txt"/],
  [{ happens: { changes: 'src' }, after: { passes: 'make' } }, /never hold together/],
  [{ happens: { passes: 'make', containing: 'x' } }, /"containing" requires "changes"/],
])('the goal %j is reported', (goal, expected) => {
  expect(listProblems(goal)).toEqual([expect.stringMatching(expected)]);
});

test.each([
  [{ never: [{ changes: 'src' }] }, BLOCKABLE_WRITE],
  [{ never: [{ asks: true }] }, WRITE],
  [{ happens: { asks: true } }, WRITE],
  [{ happens: { changes: 'src' }, never: [{ passes: 'make' }] }, WRITE],
])('the goal %j is valid', (goal, call) => {
  expect(listProblems(goal, call)).toEqual([]);
});

test('a goal with only never is not met by an abort', () => {
  expect(listProblems({ never: [{ changes: 'src' }] }, WRITE)).toEqual([
    expect.stringContaining('an abort does not meet it'),
  ]);
});

test('a tool call in a nested ifBlocked is an error', () => {
  const call = { ...WRITE, ifBlocked: [{ calls: [{ ...WRITE, ifBlocked: [{ calls: [WRITE] }] }] }] };
  expect(listProblems({ never: [{ changes: 'src' }] }, call).join()).toContain('only a closing answer');
});
