import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createTempDirectory } from '../course/fixtures/courses.ts';
import { decodeText } from '../fs/course-directory.ts';
import { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { YamlFile } from '../yaml/yaml-file.ts';
import { writeRecordings } from './recording-writer.ts';

function updateCall(text, recording, index = 0) {
  const path = `${createTempDirectory({ 'run.yaml': text })}/run.yaml`;
  const yaml = new YamlFile('run.yaml', decodeText(Buffer.from(text)), new DiagnosticCollector());
  writeRecordings(path, yaml, new Map([[yaml.findNode([index]).node, { exitCode: 0, ...recording }]]));
  return readFileSync(path, 'utf8');
}

test.each([
  [
    'comments',
    '- bash: a # 1\n  exit: 2 # 2\n  output: x # 3\n  # 4\n',
    '- bash: a # 1\n  exit: 0 # 2\n  output: | # 3\n    new\n  # 4\n',
  ],
  ['flow style', '- { bash: a } # 1\n', '- { bash: a, output: "new\\n" } # 1\n'],
  [
    'a BOM and CRLF',
    '\uFEFF- bash: a\r\n  exit: 1\r\n\r\n',
    '\uFEFF- bash: a\r\n  output: |\r\n    new\r\n\r\n',
  ],
  [
    'an anchor and the value of its alias',
    '- output: &a x\n- note: *a\n',
    '- output: &a |\n    new\n- note: |-\n    x\n',
  ],
])('an update keeps %s', (_, before, after) => {
  expect(updateCall(before, { output: 'new\n' })).toBe(after);
});

test('an update overrides an exit status from a merge key', () => {
  const text = updateCall('- &a { exit: 1 }\n- <<: *a\n  bash: b\n', { output: '' }, 1);
  expect(parse(text, { merge: true })).toEqual([{ exit: 1 }, { bash: 'b', exit: 0, output: '' }]);
});

const LAYOUTS = [
  '- bash: a',
  '- bash: a\n        # comment\n',
  '- output: |+ # comment\n      x\n\n  bash: a\n',
  '- bash: a\n  changes:\n    old: x # comment\n    f: |\n      y\n  output: >\n    x\n',
  '- bash: a\n  changes: { old: x, f: y }\n',
  '- { bash: a, output: x, changes: {} }\n',
];

test.each(LAYOUTS)('any text reads back exactly after an update of %j', (layout) => {
  for (const text of [
    '',
    '\n\n',
    '  a\nb\n',
    '\n a',
    'a\n\n\n',
    '\ta \n',
    'a\n \n',
    '\u001b\u0085',
    '# a: b\n',
  ]) {
    const changes = { f: text, 'new: 1': text, true: null };
    const updated = updateCall(layout, { output: text, changes });
    expect(parse(updated)).toEqual([{ bash: 'a', output: text, changes }]);
    expect(updated.includes('# comment')).toBe(layout.includes('# comment'));
  }
});
