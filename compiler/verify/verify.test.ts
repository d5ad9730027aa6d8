import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { createTempDirectory } from '../course/fixtures/courses.ts';
import { CourseDirectory } from '../fs/course-directory.ts';
import { PACKAGE_ROOT } from '../fs/directories.ts';
import { verifyCourse } from './verify.ts';

vi.setConfig({ testTimeout: 60_000 });
afterEach(() => vi.unstubAllEnvs());

const createRun = (
  calls,
  fields = { turns: [...calls.map((call) => ({ calls: [call] })), { say: 'Done.' }] },
) => stringify({ title: 'A', prompt: 'Go.', workspace: 'w', ...fields });

const createCourse = (calls, files = {}) =>
  createTempDirectory({ 'workspaces/w/a.txt': 'a\n', 'runs/a.yaml': createRun(calls), ...files });

async function listErrors(root, update = false) {
  const { diagnostics } = await verifyCourse(new CourseDirectory(root), {
    update,
    timeoutSeconds: 30,
  });
  return diagnostics.errors.map(({ message }) => message);
}

async function recordRun(root) {
  expect([await listErrors(root, true), await listErrors(root)]).toEqual([[], []]);
  return readFileSync(`${root}/runs/a.yaml`, 'utf8');
}

test('a command does not change the real home directory', async () => {
  const home = createTempDirectory({ 'notes.txt': '' });
  vi.stubEnv('HOME', home);
  await recordRun(createCourse([{ bash: 'rm -f ~/notes.txt' }]));
  expect(existsSync(`${home}/notes.txt`)).toBe(true);
});

test('the home and temp directories persist within a run and not between runs', async () => {
  const list = 'ls ~; ls $TMPDIR';
  const root = createCourse(
    [
      { bash: 'touch ~/x $TMPDIR/y', output: '' },
      { bash: list, output: 'x\ny\n' },
    ],
    {
      'runs/b.yaml': createRun([{ bash: list, output: '' }]),
    },
  );
  expect(await listErrors(root)).toEqual([]);
});

test('only verifyEnv variables are inherited, and secret values and local paths are masked', async () => {
  vi.stubEnv('UNLISTED', 'unlisted-value');
  vi.stubEnv('SHOP_KEY', 'made-up-value');
  vi.stubEnv('SHOP_REGION', 'north');
  const root = createCourse([{ bash: 'env | tee env.txt' }], {
    'course.yaml': 'verifyEnv: [SHOP_KEY, SHOP_REGION]',
  });
  const text = await recordRun(root);
  expect(text).toContain('SHOP_REGION=north');
  expect(text).not.toMatch(/unlisted-value|made-up-value|turn-by-turn-/);
});

test('a fake credential in the workspace is not masked in changes', async () => {
  const line = 'password = "fake4Lessons"';
  const root = createCourse([{ bash: 'echo debug >> a.txt' }], { 'workspaces/w/a.txt': `${line}\n` });
  expect(await recordRun(root)).toContain(line);
});

test('verify passes after recording node:test', async () => {
  const root = createCourse([{ bash: 'node --test' }, { bash: 'node --test --test-reporter=tap' }], {
    'workspaces/w/a.test.mjs':
      "import test from 'node:test'; test('trims', () => { throw new Error('no'); });",
  });
  expect(await recordRun(root)).not.toContain('duration_ms');
});

test('a false output late in a run with repeat is an error', async () => {
  const turns = Array.from({ length: 20 }, () => ({ calls: [{ read: 'a.txt' }] }));
  const repeat = [{ calls: [{ bash: 'echo yes', output: 'no\n' }] }];
  const root = createCourse([], { 'runs/a.yaml': createRun([], { turns, repeat }) });
  expect(await listErrors(root)).toEqual(['The recording has "no" where the command prints "yes".']);
});

test.each([
  [1, 2, []],
  [1, 3, [expect.stringContaining('does not pass the checks "checks": 1 failed')]],
  [2, 2, ['The starting files already pass the checks "checks".']],
])(
  'checks that expect 2, with a start of %i and a solution of %i, give %j',
  async (start, solution, errors) => {
    const root = createCourse([{ write: 'cart.py', content: `size = ${solution}\n` }], {
      'workspaces/w/cart.py': `size = ${start}\n`,
      'workspaces/checks/test_cart.py':
        'import cart, unittest\nclass Cart(unittest.TestCase):\n  def test_size(self): self.assertEqual(cart.size, 2)\n',
      'exercises/cart.yaml': 'title: Cart\nsolution: a\nchecks: checks\n',
    });
    expect(await listErrors(root)).toEqual(errors);
  },
);

function runWithFileSizeLimit(cwd, ...args) {
  const command = [process.execPath, `${PACKAGE_ROOT}/cli/bin.mjs`, ...args];
  return spawnSync('bash', ['-c', 'ulimit -f 1; exec "$@"', 'bash', ...command], { cwd, encoding: 'utf8' });
}

test('a failed --update leaves the run file unchanged', () => {
  const root = createCourse([{ bash: 'seq 1000' }]);
  const before = readFileSync(`${root}/runs/a.yaml`, 'utf8');
  expect(runWithFileSizeLimit(root, 'verify', '--update').stderr).toContain('a.yaml, so it is unchanged');
  expect(readFileSync(`${root}/runs/a.yaml`, 'utf8')).toBe(before);
});

test('a failed init leaves no file', () => {
  const root = createTempDirectory({});
  expect(runWithFileSizeLimit(root, 'init').stderr).toContain('so nothing was written');
  expect(
    readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
  ).toEqual([]);
});

test('a command cannot record an ignored file, but can use ignored dependencies', async () => {
  const root = createCourse([{ bash: 'grep -rh marker .' }], {
    '.gitignore': 'notes.txt\nnode_modules/\n',
    'workspaces/w/notes.txt': 'private marker\n',
    'workspaces/w/node_modules/a/index.js': 'dependency marker\n',
  });

  const recording = await recordRun(root);

  expect(recording).toContain('dependency marker');
  expect(recording).not.toContain('private marker');
});

test('an edit applies to an ignored file that the run wrote', async () => {
  const edit = { edit: 'out.log', edits: [{ oldText: 'one', newText: 'two' }] };
  const calls = [{ write: 'out.log', content: 'one\n' }, edit, { bash: 'cat out.log', output: 'two\n' }];

  expect(await listErrors(createCourse(calls, { 'workspaces/w/.gitignore': '*.log' }))).toEqual([]);
});

test('a call of a tool that "tools" omits does not change the files that a later command reads', async () => {
  const calls = [
    { write: 'a.txt', content: 'b\n', fails: true },
    { bash: 'cat a.txt', output: 'a\n' },
  ];
  const run = createRun([], { tools: ['bash'], turns: calls.map((call) => ({ calls: [call] })) });
  expect(await listErrors(createCourse([], { 'runs/a.yaml': run }))).toEqual([]);
});
