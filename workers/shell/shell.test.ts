import { describe, expect, test } from 'vitest';
import { createNodeEngines } from '#compiler/runtime/node-runner.ts';
import { gradeSubmission } from '#machines/practice/grading.ts';
import { createFileMap } from '#machines/types/file-map.ts';
import { runInShell } from './shell.ts';

const engines = createNodeEngines();
const runCommand = (command, files = {}, onProgress?) =>
  runInShell(command, createFileMap(files), engines, onProgress);

/** Runs each command on the files that the previous one left, and returns the last one's output. */
async function runSequence(...commands) {
  let [files, output] = [{}, ''];
  for (const command of commands) {
    const recording = await runCommand(command, files);
    files = Object.fromEntries(
      Object.entries({ ...files, ...recording.changes }).filter(([, text]) => text !== null),
    );
    output = recording.output;
  }
  return output;
}

describe('state between commands', () => {
  test.each([
    ['an empty directory', ['mkdir tests; touch a.py', 'cp a.py tests/; ls tests'], 'a.py\n'],
    [
      'a temporary file',
      ['echo kept > /tmp/a', `python -c "print(open('/tmp/a').read(), end='')"`],
      'kept\n',
    ],
    ["Python's empty directory", [`python -c "import os; os.mkdir('d')"`, 'test -d d && echo yes'], 'yes\n'],
    ['a binary file', [`python -c "open('b', 'wb').write(bytes([255, 0, 65]))"`, 'base64 b'], '/wBB\n'],
    ['a script', [`printf '#!/bin/bash\\necho ran' > s.sh; chmod +x s.sh`, './s.sh'], 'ran\n'],
    ["Node's file", [`node -e "require('fs').writeFileSync('n', 'é')"`, 'cat n'], 'é'],
  ])('%s persists', async (_name, commands, expected) => {
    expect(await runSequence(...commands)).toBe(expected);
  });
});

test.each([
  ['echo a; echo b >&2; echo c', 'a\nb\nc\n'],
  ['for i in 1 2; do echo o$i; echo e$i >&2; done', 'o1\ne1\no2\ne2\n'],
  ['python -c "import sys; print(1); print(2, file=sys.stderr); print(3)"', '1\n2\n3\n'],
  ['ls missing 2>&1 | wc -l; false | true; echo ${PIPESTATUS[0]}', '1\n1\n'],
  [`FOO=1 python -c "import os; print(os.environ['FOO'])"; FOO=2 node -p process.env.FOO`, '1\n2\n'],
  ['python -c "for i in range(30000): print(i)" > f; wc -l < f', '30000\n'],
  ['python -c "import os; os._exit(3)"; echo $?; python -c "print(4)"', '3\n4\n'],
  ['node -p "structuredClone({ a: new Set([1]) })"', '{ a: Set(1) { 1 } }\n'],
  [
    'touch m.py; echo "import m" > /tmp/s.py; python /tmp/s.py 2>&1 | tail -1',
    "ModuleNotFoundError: No module named 'm'\n",
  ],
  ['node -e "process.exit(5)"; echo $?', '5\n'],
  ['node -p "[typeof fetch, typeof postMessage].join()"', 'undefined,undefined\n'],
  ['node -e "setTimeout(() => console.log(2), 5); console.log(new Set([1]))"', 'Set(1) { 1 }\n2\n'],
])('%s prints %j', async (command, expected) => {
  expect((await runCommand(command)).output).toBe(expected);
});

test.each([
  ['git diff', 'diff -u'],
  ['pytest', 'python -m unittest'],
  ['pip install x', 'standard library'],
  [`node -e "import 'zod'"`, 'Only relative imports'],
])('%s fails, and mentions "%s"', async (command, expected) => {
  const { output, exitCode } = await runCommand(command);
  expect(output).toContain(expected);
  expect(exitCode).not.toBe(0);
});

test('a write is reported before its process ends', async () => {
  const reports = [];
  await runCommand(`python -c "open('a', 'w').write('x'); print('after')"`, {}, (progress) =>
    reports.push(progress),
  );
  const outputIndex = reports.findIndex(({ output }) => output?.includes('after'));
  expect(reports.slice(0, outputIndex)).toContainEqual({ changes: { a: 'x' } });
});

describe('node --test', () => {
  const HEADER =
    "import { describe, it, beforeEach, test } from 'node:test';\nimport assert from 'node:assert/strict';\n";

  test('reports a failed TypeScript test with its line', async () => {
    const { output, exitCode } = await runCommand('npm test', {
      'double.ts': 'export const double = (n: number): number => n + 2;',
      'double.test.ts': `${HEADER}import { double } from './double.ts';\ntest('three', () => assert.equal(double(3), 6));`,
    });
    expect(output).toMatch(/✖ three[^]*ℹ pass 0\nℹ fail 1[^]*5 !== 6[^]*double.test.ts:4/);
    expect(exitCode).toBe(1);
  });

  test('runs suites, hooks and subtests, and imports CommonJS', async () => {
    const { output } = await runCommand('node --test', {
      'one.cjs': 'exports.one = 1;',
      'test/a.mjs': `${HEADER}import { one } from '../one.cjs';
        describe('suite', () => {
          let count = 0;
          beforeEach(() => count++);
          it('hook', () => assert.equal(count, one));
          it('parent', (t) => t.test('child', async () => assert.rejects(Promise.reject(new Error('x')), /x/)));
          it.skip('skipped');
        });`,
    });
    expect(output).toContain('ℹ tests 4\nℹ suites 1\nℹ pass 3\nℹ fail 0\nℹ cancelled 0\nℹ skipped 1');
  });

  test.each([
    ['export const one = 1;', true],
    ['export const one = 2;', false],
    ['export const one = 2; process.exit(0);', false],
    ['export const one = 2; await new Promise(() => {});', false],
  ])('grading "%s" gives %s', async (source, expected) => {
    const checks = {
      'a.test.mjs': `${HEADER}import { one } from './a.mjs';\ntest('one', () => assert.equal(one, 1));`,
    };
    const { passed } = await gradeSubmission(createFileMap({ 'a.mjs': source }), checks, (command, fileMap) =>
      runInShell(command, fileMap, engines),
    );
    expect(passed).toBe(expected);
  });
});
