import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { createNodeEngines } from '#compiler/runtime/node-runner.ts';
import { runInShell } from './shell.ts';

const engines = createNodeEngines();
const runCommand = (command) => runInShell(command, new Map(), engines);
const runScript = (source) => runCommand(`node -e '${source}'`);

describe('the shell', () => {
  test.each([
    'echo {1..20000}',
    'echo {1..10001} {3..3} {1..10..4} {1..5..-2} {1..3..0} {a..e}',
    'echo x{030000..1..2}y {5..-12000}',
    'values=({1..20000}); echo ${#values[@]}',
    'echo "$(echo {1..20000})"',
    "bash -c 'echo {1..20000}'",
    'export a=1; echo {1..20000}',
    'eval "echo {1..9000}"',
    "seq 10000 | sed '$!N;$!D'",
    "seq 20000 | sed 's/1/D/'",
    'yes | head -100000',
  ])('%s prints what Bash prints', async (command) => {
    const { stdout } = spawnSync('bash', ['-c', command], { encoding: 'utf8' });
    expect(await runCommand(command)).toMatchObject({ output: stdout, exitCode: 0 });
  });

  test('jq handles a deeply nested value', async () => {
    const { output } = await runCommand("jq -n 'reduce range(1100) as $i (1; [.]) | tojson | length'");
    expect(output).toBe('2201\n');
  });

  test.each([
    ['echo {1..99999999999}', 'limit exceeded'],
    ['eval "echo {1..20000}"', 'limit exceeded'],
    ["echo 'echo {1..20000}' > s; . ./s", 'limit exceeded'],
    ['declare -a values=({1..20000})', 'limit exceeded'],
    ['f() { local values=({1..20000}); }; f', 'limit exceeded'],
    ["seq 20000 | sed '$!N;$!D'", 'limited to 10000 lines'],
    ["seq 20000 > f; sed '$!N;$!D' f", 'limited to 10000 lines'],
    ['yes | head -200000', 'limited to 100000 lines'],
    ['yes | head -c 1000000', 'limited to 100000 lines'],
    ['head -c 10 /dev/zero', 'No such file'],
  ])('%s fails instead of truncating its result', async (command, expected) => {
    const { output, exitCode } = await runCommand(command);
    expect(output).toContain(expected);
    expect(exitCode).not.toBe(0);
  });
});

describe('the JavaScript engine', () => {
  test("recursion may use most of the host's stack", async () => {
    const { output } = await runScript('const sum = (n) => n && n + sum(n - 1); console.log(sum(1600))');
    expect(output).toBe('1280800\n');
  });

  test.each([
    ['direct', 'function recurse() { recurse(); } recurse()'],
    ['through a built-in function', 'function recurse() { [1].map(recurse); } recurse()'],
  ])('unbounded recursion, %s, prints the error and the frames of Node', async (_name, source) => {
    const { output, exitCode } = await runScript(source);
    expect(output).toMatch(/^RangeError: Maximum call stack size exceeded\n( +at recurse .*\n){10}$/);
    expect(exitCode).toBe(1);
  });

  test('a stack overflow is caught as a RangeError', async () => {
    const { output } = await runScript(
      'function recurse(n) { return 1 + recurse(n + 1); } try { recurse(0); } catch (error) { console.log(error instanceof RangeError, String(error)); }',
    );
    expect(output).toBe('true RangeError: Maximum call stack size exceeded\n');
  });

  test('a program may allocate 200 MB', async () => {
    expect((await runScript('console.log(new Uint8Array(2e8).length)')).output).toBe('200000000\n');
  });

  test.each([
    'const arrays = []; for (let i = 0; i < 300; i++) arrays.push(new Uint8Array(1e6));',
    'const objects = []; try { for (;;) objects.push({}); } catch { console.log("caught"); }',
  ])('exceeding the memory limit ends the program: %s', async (source) => {
    expect(await runScript(source)).toMatchObject({
      output: 'FATAL ERROR: JavaScript heap out of memory. The limit is 256 MB.\n',
      exitCode: 134,
    });
  });
});
