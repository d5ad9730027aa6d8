import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { createExportText } from '#lib/progress/fixtures/store.ts';
import { runReportCommand } from '../commands/report.ts';

const COURSE_FILES = {
  'course.yaml': 'id: c',
  'one.mdx': `# One

<Question id="colour">

Which colour?

- [x] Red
  > Yes.
- [ ] Green
  > No.
- [x] Blue
  > Yes.

</Question>

<Sort id="kinds">

Sort these.

- Fruit
  - Pear
    > Yes.
- Tool
  - Axe
    > Yes.

</Sort>

<Reveal id="why">

Why?

> Because.

</Reveal>
`,
};

function createExport(name, values = { 'visit:one': true }, at = 1) {
  const records = Object.entries(values).map(([key, value]) => [key, { v: 1, at, value }]);
  return createExportText(Object.fromEntries(records), { name });
}

/** Creates a directory of `files`, and returns a function that reports on it into the same directory. */
function createClass(files, course = createTempDirectory(COURSE_FILES)) {
  const directory = createTempDirectory(files);
  const printError = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  async function runReport(inputPaths = [directory]) {
    printError.mockClear();
    await runReportCommand(inputPaths, { course, out: directory });
    const [csv, page] = ['csv', 'html'].map((type) =>
      readFileSync(join(directory, `report.${type}`), 'utf8'),
    );
    const notices = printError.mock.calls.map(([line]) => line.replaceAll(/\S*\/course-\w+\//g, ''));
    return { csv, page, notices, rows: csv.split('\r\n').slice(1, -1) };
  }
  return { directory, runReport };
}

const reportOn = (files, course) => createClass(files, course).runReport();

describe('results', () => {
  test.each([
    ['colour', { given: [0, 2], right: true }, '"correct"'],
    ['colour', { given: [1, 0], right: false }, '"incorrect: Green | Omitted: Blue"'],
    ['colour', { given: [9], right: false }, '"incorrect: (An answer to an earlier version'],
    ['kinds', { given: [0, 0], right: false, order: [1, 0] }, '"incorrect: Axe → Fruit"'],
    ['kinds', { given: [1, 1], right: false, order: [0, 1] }, '"incorrect: Pear → Tool"'],
    ['why', { given: 'No idea', right: false, pending: 'judgement' }, '"not marked: No idea"'],
  ])('the answer to %s %j has the cell %s', async (id, answer, expectedCell) => {
    const { rows } = await reportOn({ 'a.json': createExport('Ana', { [`answer:one/${id}`]: answer }) });
    expect(rows).toEqual([expect.stringContaining(expectedCell)]);
  });

  test('questions are ordered by their number of incorrect answers', async () => {
    const kinds = { 'answer:one/kinds': { given: [0, 0], right: false } };
    const { page } = await reportOn({
      'a.json': createExport('Ana', { ...kinds, 'answer:one/colour': { given: [1], right: false } }, 1),
      'b.json': createExport('Bo', { ...kinds, 'answer:one/colour': { given: [0, 2], right: true } }, 2),
      'c.json': createExport('Cy'),
    });
    expect(page).toMatch(/Sort these[^]*2 of 2[^]*Which colour[^]*1 of 2/);
  });

  test('a lesson that was unmarked is opened, not done', async () => {
    const { rows } = await reportOn({
      'a.json': createExport('Ana', { 'visit:one': true, 'done:one': false }),
    });
    expect(rows[0]).toContain(',0,0,0,"opened"');
  });

  test('an export of the released version counts its goals and exercises, and code starts a level', async () => {
    const released = JSON.parse(readFileSync('e2e/fixtures/progress-77bef53/export.json', 'utf8'));
    released.records['answer:_levels/context-window.python'] = {
      v: 1,
      at: 1,
      value: { given: 'x', right: false },
    };
    const { rows, page } = await reportOn({ 'a.json': JSON.stringify(released) }, 'content');
    expect(rows[0]).toMatch(/"met".*"solved".*"started"/);
    expect(page).toMatch(/No name \(.*a\.json\)/);
  }, 60_000);
});

describe('input files', () => {
  test('each file that is not counted is named', async () => {
    const { rows, notices, page } = await reportOn({
      'a.json': `\uFEFF${createExport('Ana')}\r\n`,
      'copy/a (1).json': createExport(undefined),
      'cut.json': '{"format":',
      'newer.json': createExportText({}, { version: 3 }),
      'other.json': createExportText({}, { course: 'rust' }),
      '.DS_Store': '',
    });
    expect(rows).toHaveLength(1);
    expect(notices).toEqual([
      expect.stringMatching(/^cut.json: skipped: It is damaged/),
      expect.stringMatching(/^newer.json: skipped: It has a newer/),
      'other.json: skipped: Its course id is "rust", not "c".',
      expect.stringContaining('a (1).json: duplicate: It has the same records as a.json'),
    ]);
    expect(page).toContain('cut.json');
  });

  test('invalid and unmatched records are named, and the rest are counted', async () => {
    const values = { 'done:one': true, 'visit:one': 5, 'goal:gone/x': true };
    const { rows, notices } = await reportOn({ 'a.json': createExport('Ana', values, 1e300) });
    expect(rows[0]).toContain('"done"');
    expect(notices).toEqual([
      expect.stringContaining('1 record could not be read'),
      expect.stringContaining('Not counted: 1 record'),
    ]);
  });

  test.each([
    ['Ana', 'ANA ', 1, 1, 'count as one learner'],
    ['Ana', 'Ana', 2, 2, 'shares no record'],
    ['Ana', 'Bo', 1, 2, 'shares the timestamps of 1 record'],
    [undefined, undefined, 1, 2, 'shares the timestamps of 1 record'],
  ])('%s at time 1 and %s at time %i make %i rows', async (firstName, secondName, at, rowCount, notice) => {
    const { rows, notices } = await reportOn({
      'a.json': createExport(firstName),
      'b.json': createExport(secondName, { 'visit:one': true, 'done:one': true }, at),
    });
    expect(rows).toHaveLength(rowCount);
    expect(rows.at(-1)).toContain('"done"');
    expect(notices).toEqual([expect.stringContaining(notice)]);
  });

  test('a cycle of symbolic links is followed once', async () => {
    const { directory, runReport } = createClass({ 'a.json': createExport('Ana') });
    symlinkSync(directory, join(directory, 'cycle'));
    expect(await runReport()).toMatchObject({ rows: [expect.any(String)], notices: [] });
  });

  test('nothing is written if no file is an export', async () => {
    const { directory, runReport } = createClass({ 'a.json': '[]' });
    await expect(runReport()).rejects.toThrow('No input is exported progress');
    expect(existsSync(join(directory, 'report.html'))).toBe(false);
  });
});

describe('text from learners', () => {
  test.each([
    ['=1+1', `"'=1+1"`],
    [' \t@SUM(A1)', `"'@SUM(A1)"`],
    ['a;=1+1', `"a;'=1+1"`],
    ['007', `"'007"`],
    ['Zoe\u0308 "Z", 李', '"Zoë ""Z"", 李"'],
  ])('the name %j has the cell %s', async (name, expectedCell) => {
    const { csv, rows } = await reportOn({ 'a.json': createExport(name) });
    expect(csv[0]).toBe('\uFEFF');
    expect(rows[0].slice(0, expectedCell.length)).toBe(expectedCell);
  });

  test('markup in a name, an answer or a course id is escaped', async () => {
    const markup = '"><img src=x>';
    const { page } = await reportOn({
      'a.json': createExport(markup, { 'answer:one/why': { given: markup, right: true } }),
      'b.json': createExportText({}, { course: markup }),
    });
    expect(page).not.toContain('<img');
    expect(page.split('&#34;&#62;&#60;img src=x&#62;')).toHaveLength(5);
  });
});

describe('output files', () => {
  test.each([
    ['a new', 'class-report', ['ada.json']],
    ['an existing', '.', ['ada.json', 'report.csv', 'report.html']],
  ])(
    'a report in %s directory, %s, leaves git with the untracked files %j',
    async (_, out, expectedPaths) => {
      const { directory } = createClass({ 'ada.json': createExport('Ada') });
      const runGit = (...args) => execFileSync('git', args, { cwd: directory, encoding: 'utf8' });
      runGit('init', '--quiet');
      await runReportCommand([directory], {
        course: createTempDirectory(COURSE_FILES),
        out: join(directory, out),
      });
      expect(existsSync(join(directory, out, 'report.csv'))).toBe(true);
      expect(runGit('ls-files', '--others', '--exclude-standard').trim().split('\n')).toEqual(expectedPaths);
    },
  );

  test('an earlier report is replaced, and is not read as input', async () => {
    const { directory, runReport } = createClass({ 'a.json': createExport('Ana') });
    await runReport();
    writeFileSync(join(directory, 'b.json'), createExport('Bo', undefined, 2));
    expect(await runReport()).toMatchObject({ rows: { length: 2 }, notices: [] });
  });

  test('an earlier report that is an argument is not replaced', async () => {
    const { directory, runReport } = createClass({ 'a.json': createExport('Ana') });
    await runReport();
    await expect(runReport([directory, join(directory, 'report.csv')])).rejects.toThrow(
      'one of the input files',
    );
  });

  test('an export that an output path links to is not replaced', async () => {
    const { directory, runReport } = createClass({ 'a.json': createExport('Ana') });
    symlinkSync(join(directory, 'a.json'), join(directory, 'report.csv'));
    await expect(runReport()).rejects.toThrow('Cannot overwrite');
    expect(readFileSync(join(directory, 'a.json'), 'utf8')).toBe(createExport('Ana'));
  });
});

test('the documented command runs in the course directory', async () => {
  const [, documentedArguments] = readFileSync('docs/class-results.md', 'utf8').match(
    /^npx .* report (.*)$/m,
  );
  const directory = createTempDirectory({
    ...Object.fromEntries(Object.entries(COURSE_FILES).map(([name, text]) => [`course/${name}`, text])),
    'submissions/a.json': createExport('Ana'),
  });
  const command = [join(process.cwd(), 'cli/bin.mjs'), 'report', ...documentedArguments.split(' ')];
  const output = execFileSync(process.execPath, command, {
    cwd: join(directory, 'course'),
    encoding: 'utf8',
  });
  expect(output).toContain('1 learner from 1 export');
}, 60_000);
