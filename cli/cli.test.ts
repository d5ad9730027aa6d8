import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import {
  createAssistantEntry,
  createLog,
  createResultEntry,
  createUserEntry,
} from '#lib/logs/fixtures/pi.ts';
import { IgnoreRules } from '#compiler/fs/ignore-rules.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';

const BIN_PATH = join(PACKAGE_ROOT, 'cli/bin.mjs');
const STARTER_RUN_FILE = 'runs/fix-greeting.yaml';
/** Created by a recorded command, so it exists only if the CLI executed that command. */
const MARKER_FILE = 'executed';

function runCli(cwd, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN_PATH, ...args], {
    cwd,
    encoding: 'utf8',
  });
  return { exitCode: status, stdout, stderr, output: stdout + stderr };
}

const readCourseFile = (courseDirectory, file) => readFileSync(join(courseDirectory, file), 'utf8');

function readCourseFiles(courseDirectory) {
  const paths = readdirSync(courseDirectory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, 'utf8')]));
}

function createStarterCourse() {
  const courseDirectory = createTempDirectory({});
  expect(runCli(courseDirectory, 'init')).toMatchObject({ exitCode: 0 });
  return courseDirectory;
}

function replaceInStarterRun(courseDirectory, searchText, replacement) {
  const content = readCourseFile(courseDirectory, STARTER_RUN_FILE);
  expect(content).toContain(searchText);
  writeFileSync(join(courseDirectory, STARTER_RUN_FILE), content.replace(searchText, replacement));
}

function createCourseWithSlowCommand() {
  const courseDirectory = createStarterCourse();
  replaceInStarterRun(
    courseDirectory,
    'sh greet.sh',
    `touch ${join(courseDirectory, MARKER_FILE)}; sleep 60`,
  );
  return courseDirectory;
}

function createCourseWithUnknownWorkspace() {
  const courseDirectory = createStarterCourse();
  replaceInStarterRun(courseDirectory, 'workspace: greeting', 'workspace: greting');
  return courseDirectory;
}

test('an unknown command exits with code 2', () => {
  expect(runCli(createStarterCourse(), 'chek')).toMatchObject({ exitCode: 2 });
});

describe('verify', () => {
  test('confirms every recorded result of the bundled course, on every branch', () => {
    const { exitCode, stdout } = runCli(PACKAGE_ROOT, 'verify');

    // Each diagnostic is printed before the summary, so a failure lists them with their files and lines.
    expect(stdout.trim().split('\n')).toEqual([
      expect.stringMatching(
        /^[1-9]\d* runs, [1-9]\d* commands, [1-9]\d* exercises, [1-9]\d* levels: 0 errors, 0 warnings/,
      ),
    ]);
    expect(exitCode).toBe(0);
  }, 300_000);

  test('exits with code 1 when a recorded result differs from the actual output', () => {
    const courseDirectory = createStarterCourse();
    replaceInStarterRun(courseDirectory, '          Hello, world', '          Hullo, world');

    const result = runCli(courseDirectory, 'verify');

    expect(result).toMatchObject({
      exitCode: 1,
      output: expect.stringMatching(
        /fix-greeting.yaml:19:9: error: The recording has "Hullo, world" where the command prints "Hello, world"/,
      ),
    });
  });

  test('--update replaces an incorrect recorded result with the actual output', () => {
    const courseDirectory = createStarterCourse();
    const expectedContent = readCourseFile(courseDirectory, STARTER_RUN_FILE);
    replaceInStarterRun(courseDirectory, '          Hello, world', '          Hullo, world');

    const result = runCli(courseDirectory, 'verify', '--update');

    expect(result).toMatchObject({ exitCode: 0 });
    expect(readCourseFile(courseDirectory, STARTER_RUN_FILE)).toBe(expectedContent);
  });

  test('--timeout limits the duration of a command', () => {
    const result = runCli(createCourseWithSlowCommand(), 'verify', '--timeout', '1');

    expect(result.output).toMatch(/Command `.*sleep 60` timed out after 1 s/);
  });
});

describe('check', () => {
  test('does not execute recorded commands', () => {
    const courseDirectory = createCourseWithSlowCommand();

    const result = runCli(courseDirectory, 'check');

    expect(result).toMatchObject({ exitCode: 0 });
    expect(readdirSync(courseDirectory)).not.toContain(MARKER_FILE);
  });

  test('--json reports the file, line and column of an error', () => {
    const result = runCli(createCourseWithUnknownWorkspace(), 'check', '--json');

    expect(JSON.parse(result.stdout)).toMatchObject({
      ok: false,
      problems: [{ file: STARTER_RUN_FILE, line: 3, column: 12 }],
    });
  });
});

describe('build', () => {
  test('reports the file, line and hint for an invalid run, and creates no output directory', () => {
    const courseDirectory = createCourseWithUnknownWorkspace();

    const result = runCli(courseDirectory, 'build');

    expect(result).toMatchObject({
      exitCode: 1,
      output: expect.stringMatching(/runs\/fix-greeting.yaml:3:12: error: [^]*Did you mean "greeting"\?/),
    });
    expect(readdirSync(courseDirectory)).not.toContain('out');
  });
});

describe('init and new', () => {
  test.each([
    ['init', ['init'], 'course.yaml'],
    ['new lesson', ['new', 'lesson', 'First run'], 'lessons/01-first-run.mdx'],
    ['new run', ['new', 'run', 'Fix greeting'], STARTER_RUN_FILE],
  ])('%s exits with code 1 and never overwrites an existing file', (_command, args, existingFile) => {
    const courseDirectory = createStarterCourse();
    // Without an edit, overwriting a file with its template would be undetectable.
    writeFileSync(
      join(courseDirectory, existingFile),
      `${readCourseFile(courseDirectory, existingFile)}\n# Edited\n`,
    );
    const expectedFiles = readCourseFiles(courseDirectory);

    const result = runCli(courseDirectory, ...args);

    expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(existingFile) });
    expect(readCourseFiles(courseDirectory)).toEqual(expectedFiles);
  });

  test('init writes the JSON schema for run files', () => {
    const courseDirectory = createStarterCourse();

    expect(JSON.parse(readCourseFile(courseDirectory, '.schemas/run.json'))).toMatchObject({
      anyOf: [
        { required: ['title', 'prompt'], properties: { turns: { type: 'array' } } },
        { required: ['extends'] },
      ],
    });
  });

  test.each([
    ['lesson', 'Über: zwei', 'lessons/02-über-zwei.mdx'],
    ['run', 'more', 'runs/more.yaml'],
  ])('new %s "%s" creates %s, which passes check', (kind, name, expectedFile) => {
    const courseDirectory = createStarterCourse();

    const result = runCli(courseDirectory, 'new', kind, name);

    expect(result).toMatchObject({ exitCode: 0 });
    expect(existsSync(join(courseDirectory, expectedFile)), `${expectedFile} exists`).toBe(true);
    expect(runCli(courseDirectory, 'check')).toMatchObject({ exitCode: 0 });
  });

  test('new run references the JSON schema', () => {
    const courseDirectory = createStarterCourse();

    runCli(courseDirectory, 'new', 'run', 'more');

    expect(readCourseFile(courseDirectory, 'runs/more.yaml')).toContain('$schema=../.schemas/run.json');
  });
});

test('init ignores the SCORM package, but no other zip file', () => {
  const ignoreRules = new IgnoreRules(createStarterCourse());

  const paths = ['course.zip', 'data.zip', 'lessons/course.zip'];
  expect(paths.filter((path) => ignoreRules.findRule(path, false))).toEqual(['course.zip']);
});

describe('import', () => {
  test.each([
    [`${'word '.repeat(10)}last, truncated`, `${'word '.repeat(10)}last…`],
    ['a'.repeat(61), `${'a'.repeat(60)}…`],
    ['Fix it', 'Fix it'],
  ])('the prompt "%s" has the title "%s"', (prompt, expectedTitle) => {
    const log = createLog([createUserEntry(prompt), createAssistantEntry('Done')]);
    const courseDirectory = createTempDirectory({ 'log.jsonl': log });
    runCli(courseDirectory, 'import', 'log.jsonl', '--name', 'mine');

    expect(readCourseFile(courseDirectory, 'runs/mine.yaml')).toContain(`title: ${expectedTitle}\n`);
  });

  function importLogWithSecrets() {
    const courseDirectory = createStarterCourse();
    const secret = `ghp_${'Zq7Lm2Xv9'.repeat(4)}`;
    const log = createLog([
      { type: 'message', message: { role: 'system', content: 'You are a system prompt' } },
      createUserEntry(`Use ${secret}`),
      createAssistantEntry([['bash', { command: `touch ${join(courseDirectory, MARKER_FILE)}` }]]),
      createResultEntry(0, '/home/someone/app'),
      createAssistantEntry('Done'),
    ]);
    writeFileSync(join(courseDirectory, 'log.jsonl'), log);
    const result = runCli(courseDirectory, 'import', 'log.jsonl', '--name', 'mine');
    expect(result).toMatchObject({ exitCode: 0 });
    return { courseDirectory, log, output: result.output };
  }

  function importLongRun(...options) {
    const courseDirectory = createStarterCourse();
    const keyLines = Array.from({ length: 30 }, (_, index) => `${'Zq7Lm2Xv9'.repeat(7)}${index % 10}`);
    const key = ['-----BEGIN PRIVATE KEY-----', ...keyLines, '-----END PRIVATE KEY-----'].join('\n');
    const log = createLog([
      createUserEntry('Earlier'),
      createAssistantEntry('Done'),
      createUserEntry('Fix it'),
      ...[
        '/home/someone/app',
        `${key}\n${'line\n'.repeat(50)}`,
        '-rw-r--r-- 1 someone staff 5 Jan 1 10:00 a',
      ].flatMap((output, index) => [
        ...(index > 0 ? [createUserEntry(`Steer ${index}`, { timestamp: 1 })] : []),
        createAssistantEntry([['bash', { command: `step ${index}` }]]),
        createResultEntry(0, output),
      ]),
      createAssistantEntry('Done'),
    ]);
    writeFileSync(join(courseDirectory, 'log.jsonl'), log);
    return { courseDirectory, ...runCli(courseDirectory, 'import', 'log.jsonl', ...options) };
  }

  test('--turns writes a masked and trimmed excerpt with its steering messages, and reports the cuts', () => {
    const { courseDirectory, output } = importLongRun('--turns', '3-4');

    const text = readCourseFile(courseDirectory, 'runs/fix-it.yaml');
    expect(output).toContain("Kept turns 3-4 of the run's turns 2-5. Cut: 1 turn before and 1 after.");
    expect(output).toContain('Trimmed 1 long text');
    expect(text).toMatch(/turnsBefore: 1\s+turnsAfter: 1\s+trimmedTexts: 1/);
    expect(text).toMatch(
      /Fix it\s+\[… 1 turn omitted …\]\s+\[Later message\] Steer 1.*lines omitted.*steer: Steer 2/s,
    );
    expect(text).not.toMatch(/Zq7|someone|step 0/);
  });

  test('--list-turns numbers turns from the start of the branch', () => {
    expect(importLongRun('--list-turns').output).toMatch(/^turn 2: user: Fix it \| bash step 0$/m);
  });

  test.each([
    ['1-3', 'run 1 has turn 1', 1],
    ['9', 'run 2 has turns 2-5', 1],
    ['4-3', 'ascending range', 2],
  ])('--turns %s is an error', (range, message, exitCode) => {
    expect(importLongRun('--turns', range)).toMatchObject({
      exitCode,
      output: expect.stringContaining(message),
    });
  });

  test('masks a value in --list, the title and the file name when only a later call identifies it as a secret', () => {
    const courseDirectory = createStarterCourse();
    const secret = 'Zq7Lm2Xv9'.repeat(2);
    const log = createLog([
      createUserEntry(`Try ${secret}`),
      createAssistantEntry('Tried'),
      createUserEntry('Go on'),
      createAssistantEntry([['bash', { command: 'cat .env' }]]),
      createResultEntry(0, `DB_PASS=${secret}`),
      createAssistantEntry('Done'),
    ]);
    writeFileSync(join(courseDirectory, 'log.jsonl'), log);

    const listResult = runCli(courseDirectory, 'import', 'log.jsonl', '--list');
    runCli(courseDirectory, 'import', 'log.jsonl', '--run', '1');

    expect(listResult.output).toContain('Try [masked password]');
    expect(readCourseFile(courseDirectory, 'runs/try-masked-password.yaml')).not.toContain(secret);
  });

  test('omits secrets, the home directory and the system prompt from the run file and the output', () => {
    const privateTextPattern = /Zq7|someone|You are/;

    const { courseDirectory, output } = importLogWithSecrets();

    expect(output).toMatch(/Masked: github token \(1\), home directory \(1\)/);
    expect(output).not.toMatch(privateTextPattern);
    expect(readCourseFile(courseDirectory, 'runs/mine.yaml')).not.toMatch(privateTextPattern);
  });

  test.each(['check', 'verify'])(
    'writes a run that passes %s without executing its commands or modifying the log',
    (command) => {
      const { courseDirectory, log } = importLogWithSecrets();

      const result = runCli(courseDirectory, command);

      expect(result).toMatchObject({ exitCode: 0 });
      expect(readdirSync(courseDirectory)).not.toContain(MARKER_FILE);
      expect(readCourseFile(courseDirectory, 'log.jsonl')).toBe(log);
    },
  );
});
