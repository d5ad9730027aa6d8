import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import manifest from '../../package.json' with { type: 'json' };

const BIN_PATH = join(PACKAGE_ROOT, 'cli/bin.mjs');

const runCli = (cwd, args, command = [process.execPath, BIN_PATH]) =>
  spawnSync(command[0], [...command.slice(1), ...args], { cwd, encoding: 'utf8' });

/** Copies the package's source into `node_modules` of a temporary directory, beside links to its dependencies. */
function createInstallation() {
  const modulesDirectory = join(createTempDirectory({}), 'node_modules');
  const packageDirectory = join(modulesDirectory, manifest.name);
  mkdirSync(packageDirectory, { recursive: true });
  for (const entry of ['package.json', ...manifest.files.filter((name) => !/^!|^vendor$/.test(name))])
    cpSync(join(PACKAGE_ROOT, entry), join(packageDirectory, entry), { recursive: true });
  execFileSync(process.execPath, [
    join(PACKAGE_ROOT, 'scripts/vendor.mjs'),
    join(packageDirectory, 'vendor'),
  ]);
  for (const name of readdirSync(join(PACKAGE_ROOT, 'node_modules')))
    if (!name.startsWith('.') && name !== 'pyodide')
      symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(modulesDirectory, name));
  return { modulesDirectory, packageDirectory };
}

describe('--out', () => {
  test.each([
    ['a symbolic link to the course', '.', '', 'contains the course itself'],
    ['a symbolic link to its parent', '..', '', 'contains the course itself'],
    ['a new directory below a link to its lessons', 'lessons', '/site', "in the course's lessons/ directory"],
  ])('rejects %s', (_description, target, suffix, message) => {
    const courseDirectory = join(createTempDirectory({ 'course/lessons/one.md': 'Text' }), 'course');
    const linkPath = join(createTempDirectory({}), 'link');
    symlinkSync(join(courseDirectory, target), linkPath);

    const result = runCli(courseDirectory, ['build', '--out', linkPath + suffix]);

    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect(readdirSync(courseDirectory, { recursive: true })).toEqual(['lessons', 'lessons/one.md']);
  });
});

test('init gives courses in directories of the same name different ids', () => {
  const [firstId, secondId] = [createTempDirectory({}), createTempDirectory({})].map((directory) => {
    runCli(directory, ['init', 'course']);
    return /^id: .*/m.exec(readFileSync(join(directory, 'course/course.yaml'), 'utf8'))[0];
  });

  expect(firstId).not.toBe(secondId);
});

test('a build that is killed leaves no process, and the next build lists the omitted runs', async () => {
  const courseDirectory = createTempDirectory({
    'one.md': 'Text',
    'runs/scratch.yaml': 'title: A\nprompt: B\nturns: [{ say: C }]',
  });
  const listProcesses = () =>
    execFileSync('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8' })
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter((fields) => fields[3] && !fields[3].startsWith('Z'))
      .map(([pid, parentPid, groupId]) => ({
        pid: Number(pid),
        parentPid: Number(parentPid),
        groupId: Number(groupId),
      }));
  const build = spawn(process.execPath, [BIN_PATH, 'build'], { cwd: courseDirectory, stdio: 'ignore' });
  const findNextProcess = () =>
    listProcesses().find(({ pid, parentPid, groupId }) => parentPid === build.pid && pid === groupId);
  await expect.poll(findNextProcess, { timeout: 100_000 }).toBeDefined();
  const nextGroupId = findNextProcess().groupId;

  build.kill('SIGKILL');
  await once(build, 'exit');

  await expect
    .poll(() => listProcesses().filter(({ groupId }) => groupId === nextGroupId), { timeout: 5000 })
    .toEqual([]);
  expect(runCli(courseDirectory, ['build'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Left out 1 run that no published lesson uses: scratch.'),
  });
  expect(existsSync(join(courseDirectory, 'out/embed'))).toBe(false);
});

test('the cache fingerprint changes with the installed version of a dependency', () => {
  const { modulesDirectory, packageDirectory } = createInstallation();
  mkdirSync(join(modulesDirectory, 'pyodide'));
  const script = `import('${packageDirectory}/compiler/fs/fingerprint.ts').then((module) => console.log(module.computeSourceFingerprint(['lib'])))`;

  const [before, unchanged, after] = ['1.0.0', '1.0.0', '1.0.1'].map((version) => {
    writeFileSync(join(modulesDirectory, 'pyodide/package.json'), JSON.stringify({ version }));
    return execFileSync(
      process.execPath,
      ['--import', `${packageDirectory}/cli/type-stripping-hook.mjs`, '--eval', script],
      { encoding: 'utf8' },
    );
  });

  expect(unchanged).toBe(before);
  expect(after).not.toBe(before);
});

test('an installation without vendor/ exits with the remedy', () => {
  const { packageDirectory } = createInstallation();
  rmSync(join(packageDirectory, 'vendor'), { recursive: true });

  const result = runCli(
    packageDirectory,
    ['check'],
    [process.execPath, join(packageDirectory, 'cli/bin.mjs')],
  );

  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('without --ignore-scripts') });
});

describe('in a read-only installation', () => {
  function runReadOnlyCli(args) {
    const { packageDirectory } = createInstallation();
    execFileSync('chmod', ['-R', 'a-w', packageDirectory]);
    onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', packageDirectory]));
    // Root ignores file modes unless it drops this capability.
    const prefix =
      process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
    return runCli(createTempDirectory({ 'one.md': 'Text' }), args, [
      ...prefix,
      process.execPath,
      join(packageDirectory, 'cli/bin.mjs'),
    ]);
  }

  test('check works', () => {
    expect(runReadOnlyCli(['check'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('0 errors'),
    });
  });

  test.each(['build', 'dev'])('%s reports the cause', (command) => {
    expect(runReadOnlyCli([command])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('turn-by-turn is read-only'),
    });
  });
});
