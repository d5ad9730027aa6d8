import { execFile, execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { listFiles, PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import { compileStaleTargets } from '../../scripts/compile/targets.ts';
import manifest from '../../package.json' with { type: 'json' };

const BIN_PATH = join(PACKAGE_ROOT, 'cli/bin.mjs');

const runCli = (cwd, args, command = [process.execPath, BIN_PATH]) =>
  spawnSync(command[0], [...command.slice(1), ...args], { cwd, encoding: 'utf8' });

const readSite = (directory) =>
  Object.fromEntries(listFiles(directory).map((file) => [file, readFileSync(join(directory, file), 'utf8')]));

beforeAll(() => compileStaleTargets(), 300_000);

/** Copies the package's files into `node_modules` of a temporary directory, beside links to its dependencies alone. */
function createInstallation() {
  const modulesDirectory = join(createTempDirectory({}), 'node_modules');
  const packageDirectory = join(modulesDirectory, manifest.name);
  for (const entry of ['package.json', 'cli/bin.mjs', 'dist'])
    cpSync(join(PACKAGE_ROOT, entry), join(packageDirectory, entry), { recursive: true });
  for (const name of ['@esbuild', ...Object.keys(manifest.dependencies)])
    symlinkSync(join(PACKAGE_ROOT, 'node_modules', name), join(modulesDirectory, name));
  return { packageDirectory, command: [process.execPath, join(packageDirectory, 'cli/bin.mjs')] };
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

test('a build lists the runs that it omits', () => {
  const courseDirectory = createTempDirectory({
    'one.md': 'Text',
    'runs/scratch.yaml': 'title: A\nprompt: B\nturns: [{ say: C }]',
  });

  expect(runCli(courseDirectory, ['build'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Left out 1 run that no published lesson uses: scratch.'),
  });
  expect(existsSync(join(courseDirectory, 'out/embed'))).toBe(false);
});

test('two courses build at once, each with its own base path', async () => {
  const basePaths = ['/a', '/b/c/d'];
  const sites = await Promise.all(
    basePaths.map(async (basePath) => {
      const cwd = createTempDirectory({ 'one.md': `Served at ${basePath}` });
      await promisify(execFile)(process.execPath, [BIN_PATH, 'build', '--base-path', basePath], { cwd });
      return readSite(join(cwd, 'out'));
    }),
  );

  for (const [index, basePath] of basePaths.entries()) {
    expect(sites[index]['lessons/one/index.html']).toContain(`src="${basePath}/_next/`);
    expect(sites[index]['lessons/one/index.html']).toContain(`Served at ${basePath}`);
    expect(Object.values(sites[index]).join().includes(BASE_PATH_PLACEHOLDER)).toBe(false);
  }
  expect(
    Object.values(readSite(join(PACKAGE_ROOT, 'dist/app/static')))
      .join()
      .includes(BASE_PATH_PLACEHOLDER),
  ).toBe(true);
});

test('a rebuild from the cache equals a build without one', () => {
  const lessons = Array.from({ length: 25 }, (_, index) => [
    `${index + 10}-l${index}.md`,
    `# Title ${index}`,
  ]);
  const files = { ...Object.fromEntries(lessons), 'course.yaml': 'id: same\ntitle: Same' };
  const edit = { '22-l12.md': '# Renamed' };
  const [rebuilt, fresh] = [createTempDirectory(files), createTempDirectory({ ...files, ...edit })];
  runCli(rebuilt, ['build']);
  writeFileSync(join(rebuilt, '22-l12.md'), edit['22-l12.md']);

  for (const directory of [rebuilt, fresh]) runCli(directory, ['build']);

  const [rebuiltSite, freshSite] = [rebuilt, fresh].map((directory) => readSite(join(directory, 'out')));
  expect(rebuiltSite['lessons/l3/index.html']).toContain('Renamed');
  expect(Object.keys(freshSite).filter((file) => rebuiltSite[file] !== freshSite[file])).toEqual([]);
});

test('the compiled files do not contain the path of the checkout', () => {
  const files = Object.entries(readSite(join(PACKAGE_ROOT, 'dist')));

  expect(files.length).toBeGreaterThan(0);
  expect(
    files
      .filter(([, text]) => text.includes(`${PACKAGE_ROOT}/`) || text.includes(`"${PACKAGE_ROOT}"`))
      .map(([file]) => file),
  ).toEqual([]);
});

test('an installation without dist/ exits with the remedy', () => {
  const { packageDirectory, command } = createInstallation();
  rmSync(join(packageDirectory, 'dist'), { recursive: true });

  const result = runCli(packageDirectory, ['check'], command);

  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('without --ignore-scripts') });
});

test('a read-only installation checks and builds a course', () => {
  const { packageDirectory, command } = createInstallation();
  execFileSync('chmod', ['-R', 'a-w', packageDirectory]);
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', packageDirectory]));
  // Root ignores file modes unless it drops this capability.
  const prefix =
    process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const courseDirectory = createTempDirectory({ 'one.md': 'Some text' });

  const [check, build] = ['check', 'build'].map((name) =>
    runCli(courseDirectory, [name], [...prefix, ...command]),
  );

  expect(check).toMatchObject({ status: 0, stdout: expect.stringContaining('0 errors') });
  expect(build).toMatchObject({ status: 0 });
  expect(readSite(join(courseDirectory, 'out'))['lessons/one/index.html']).toContain('Some text');
});

test.each([
  [true, ['lessons/one/index.html', 'python/levels.json']],
  [false, []],
])('with publishSolution: %s, the files that contain a solution are %j', (publishSolution, expectedFiles) => {
  const scenarios = [{ name: 'Answer', prompt: 'Hello', turns: [{ say: 'Hi' }] }];
  const courseDirectory = createTempDirectory({
    'lessons/one.mdx': '# One\n\n<Level name="first" />\n\n<Level name="second" />\n',
    'levels/first.yaml': JSON.stringify({
      title: 'First',
      starter: { python: 'pass' },
      solution: { python: 'SOLUTION_MARKER = 1' },
      publishSolution,
      scenarios,
    }),
    'levels/second.yaml': JSON.stringify({
      title: 'Second',
      after: 'first',
      solution: { python: [{ oldText: '1', newText: '2' }] },
      scenarios,
    }),
  });

  expect(runCli(courseDirectory, ['build'])).toMatchObject({ status: 0 });

  const files = Object.entries(readSite(join(courseDirectory, 'out')));
  expect(files.flatMap(([path, text]) => (text.includes('SOLUTION_MARKER') ? path : [])).sort()).toEqual(
    expectedFiles,
  );
});
