import { expect, test } from 'vitest';
import { serializeRunFile } from '#lib/run-file/serialize.ts';
import { CREDENTIAL_FORMS, MASK_ONLY_FORMS, ORDINARY_FORMS } from '../secrets/fixtures/forms.ts';
import { createGenerators, expandForm } from '../secrets/fixtures/generators.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { loadTestCourse } from './fixtures/courses.ts';

const generators = createGenerators(3);
const TOKEN = generators.token();
const [HEAD, TAIL] = [`ghp_${generators.alphanumeric(6)}`, generators.alphanumeric(30)];

const createCapturedRun = (outputs) => ({
  title: 'Fix',
  origin: 'captured',
  prompt: 'Go',
  turns: [{ calls: outputs.map((output) => ({ bash: 'run', output })) }, { say: 'Done' }],
});
const loadRun = (run) =>
  loadTestCourse({ 'one.mdx': '<Stepper run="fix" />', 'runs/fix.yaml': serializeRunFile(run) });
const loadLinkedFile = (file, content, files = {}) =>
  loadTestCourse({ 'one.md': `[a](${file})`, [file]: content, ...files });
const loadSampleLog = (entry, files = {}) =>
  loadTestCourse({ 'one.md': 'Text', 'sample-log.jsonl': `{}\n${JSON.stringify(entry)}\n`, ...files });

test('a random token in a captured run is a located error', async () => {
  const run = createCapturedRun([`first\nsecond\n${TOKEN}\n`]);
  const lines = serializeRunFile(run).split('\n');
  const index = lines.findIndex((line) => line.includes(TOKEN));

  expect((await loadRun(run)).diagnostics.errors).toMatchObject([
    { line: index + 1, column: lines[index].indexOf(TOKEN) + 1 },
  ]);
});

test('a random token without a name is accepted in a lesson', async () => {
  expect((await loadTestCourse({ 'one.md': `The ID is ${TOKEN}.` })).formattedDiagnostics).toEqual([]);
});

test('a masked run passes the check', async () => {
  const forms = [...CREDENTIAL_FORMS, ...MASK_ONLY_FORMS, ...ORDINARY_FORMS];
  const { masked } = await maskSecrets(
    createCapturedRun(forms.map((form) => expandForm(form, generators).text)),
  );

  expect((await loadRun(masked)).diagnostics.errors).toEqual([]);
});

test.each([
  ['UTF-16', Buffer.from('\uFEFFkey', 'utf16le')],
  ['UTF-16', Buffer.from('without a byte order mark', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('café', 'latin1')],
  ['NUL', Buffer.from(`${'text '.repeat(20)}\0`)],
])('a linked text file is refused with the cause %s', async (cause, bytes) => {
  expect((await loadLinkedFile('a.txt', bytes)).diagnostics.errors).toMatchObject([
    { file: 'a.txt', message: expect.stringContaining(cause) },
  ]);
});

test.each([
  ['a.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13]), {}],
  ['a.csv', Buffer.from('café', 'latin1'), { 'course.yaml': 'allowSecrets: [a.csv]' }],
])('the binary or allowed file %s is published', async (file, bytes, files) => {
  expect((await loadLinkedFile(file, bytes, files)).formattedDiagnostics).toEqual([]);
});

test.each([
  ['a.svg', `<svg><text>${HEAD}<tspan x="1">${TAIL}</tspan></text></svg>`],
  ['a.html', `${HEAD}&#65;${TAIL.slice(1)}`],
  ['a.txt', `${HEAD}\u001B[0m${TAIL}`],
  ['a.json', JSON.stringify([`${HEAD}\u001B[0m${TAIL}`])],
])('a token that markup splits in %s is an error', async (file, text) => {
  expect((await loadLinkedFile(file, text)).diagnostics.errors).toMatchObject([{ file, line: 1 }]);
});

test('colour codes do not hide a token in the sample log', async () => {
  const { diagnostics } = await loadSampleLog({ id: generators.token(), text: `\u001B[1m${TOKEN}\u001B[0m` });

  expect(diagnostics.errors).toMatchObject([{ file: 'sample-log.jsonl', line: 2 }]);
});

const PERSONAL_ENTRY = { cwd: '/home/ada/app', text: '\u001B[1mada@corp.io' };

test.each([
  [{}, { cwd: '~/app', text: '[masked email]' }],
  [{ 'one.md': '[log](sample-log.jsonl)' }, { cwd: '~/app', text: '[masked email]' }],
  [{ 'course.yaml': 'allowSecrets: [sample-log.jsonl]' }, PERSONAL_ENTRY],
])('with %j, every published copy of the sample log has %j', async (files, expected) => {
  const { assets } = await loadSampleLog(PERSONAL_ENTRY, files);

  expect(new Set(Object.values(assets).map(({ text }) => text))).toEqual(
    new Set([`{}\n${JSON.stringify(expected)}\n`]),
  );
});
