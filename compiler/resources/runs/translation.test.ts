import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createTempDirectory } from '../../course/fixtures/courses.ts';
import { DiagnosticCollector } from '../../diagnostics/diagnostics.ts';
import { CourseDirectory } from '../../fs/course-directory.ts';
import { RunLoader } from './run-loader.ts';

const ORIGINAL = {
  title: 'Fix',
  prompt: 'Go.',
  turns: [
    { id: 'write', note: 'First.', calls: [{ write: 'a', content: 'a', ifBlocked: [{ say: 'Blocked.' }] }] },
    { say: 'Done.' },
  ],
  offers: [{ text: 'Stop.', replies: [{ turns: [{ say: 'Stopped.' }] }] }],
  goals: ['One', 'Two'].map((text) => ({ text, hint: 'Hint.', happens: { changes: 'a' } })),
};

function loadTranslation(translation, original = ORIGINAL) {
  const diagnostics = new DiagnosticCollector();
  const root = createTempDirectory({
    'runs/fix.yaml': stringify(original),
    'runs/fix.de.yaml': typeof translation === 'string' ? translation : stringify(translation),
  });
  const loaded = new RunLoader(new CourseDirectory(root), diagnostics).loadRun('fix-de');
  return { run: loaded?.run, diagnostics: diagnostics.sorted };
}

test('replaces the texts, and inherits the calls and the goal ids', () => {
  const { run, diagnostics } = loadTranslation({
    Title: 'Korrektur',
    turns: [{ note: 'Zuerst.', calls: [{ 'if-blocked': [{ say: 'Blockiert.' }] }] }, { say: 'Fertig.' }],
    offers: [{ text: 'Halt.' }],
    goals: [{ text: 'Eins' }, { id: 'Two', text: 'Zwei' }],
  });

  expect(diagnostics).toEqual([]);
  expect(run).toMatchObject({
    title: 'Korrektur',
    prompt: 'Go.',
    turns: [{ note: 'Zuerst.', calls: [{ tool: 'write' }] }, { text: 'Fertig.' }],
    offers: [{ text: 'Halt.', replies: [{ turns: [{ text: 'Stopped.' }] }] }],
    goals: [
      { id: 'One', text: 'Eins' },
      { id: 'Two', text: 'Zwei' },
    ],
  });
  expect(JSON.stringify(run.turns[0])).toContain('Blockiert.');
});

test.each([
  [{ turns: [{ note: 'Zuerst.' }] }, 2, '"turns" has length 1 here, but 2 in runs/fix.yaml.'],
  [{ turns: [{}, { note: 'Zuerst.' }] }, 3, 'has no "note" at this position'],
  [{ turns: [{}, { id: 'write' }] }, 3, 'does not have the id "write"'],
  [{ offers: [{ replies: [{}, {}] }] }, 3, '"replies" has length 2'],
  [{ title: 'A', promt: 'B' }, 2, 'has no "promt"'],
  ['title: A\ntitle: B', 2, 'Invalid YAML'],
])('%j is an error at line %i', (translation, line, expectedMessage) => {
  expect(loadTranslation(translation).diagnostics).toMatchObject([
    { severity: 'error', file: 'runs/fix.de.yaml', line, message: expect.stringContaining(expectedMessage) },
  ]);
});

test('with "extends", a mismatch is a warning', () => {
  const { run, diagnostics } = loadTranslation({ extends: 'fix', turns: [{ note: 'Zuerst.' }] });

  expect([run.turns.length, diagnostics.map(({ severity }) => severity)]).toEqual([2, ['warning']]);
});

test('a complete run inherits nothing', () => {
  const { run } = loadTranslation({ title: 'Kopie', prompt: 'Los.', turns: ORIGINAL.turns });

  expect(run).toMatchObject({ title: 'Kopie', offers: [], goals: [] });
});

test('text that moves a compaction is an error', () => {
  const original = { ...ORIGINAL, compaction: { window: 5000, reserve: 100, keep: 10, summaries: ['S.'] } };

  expect(loadTranslation({ prompt: 'Los.' }, original).diagnostics).toEqual([]);
  expect(loadTranslation({ prompt: 'Los. '.repeat(5000) }, original).diagnostics).toMatchObject([
    { message: expect.stringContaining('but runs/fix.yaml after []') },
  ]);
});
