import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadCourse } from '#compiler/course/load-course.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { writeFileAtomically } from '#compiler/fs/atomic-write.ts';
import { pluralize, stripControlCharacters } from '../output.ts';
import { formatDisplayPath, openCourse } from '../paths.ts';
import { CSV_PREFIX, formatCsv } from '../report/csv.ts';
import { identifyLearners } from '../report/learners.ts';
import { formatPage, PAGE_PREFIX } from '../report/page.ts';
import { listInputFiles, readExports, type FileNotice } from '../report/read-exports.ts';
import { computeClassResults } from '../report/results.ts';

interface ReportOptions {
  course?: string;
  out: string;
}

const OUTPUT_FILES = [
  { name: 'report.html', prefix: PAGE_PREFIX, format: formatPage },
  { name: 'report.csv', prefix: CSV_PREFIX, format: formatCsv },
];

const createOverwriteError = (path: string, reason: string) =>
  new UserError(
    `Cannot overwrite ${formatDisplayPath(path)}: ${reason}. Nothing was written. Choose another directory with --out.`,
  );

/** Returns the real paths of an earlier report's files. Throws if any other file has one of their names. */
function findEarlierReport(outputDirectory: string): string[] {
  if (statSync(outputDirectory, { throwIfNoEntry: false })?.isDirectory() === false)
    throw createOverwriteError(outputDirectory, 'it is not a directory');
  return OUTPUT_FILES.flatMap(({ name, prefix }) => {
    const path = join(outputDirectory, name);
    if (!existsSync(path)) return [];
    if (!statSync(path).isFile() || !readFileSync(path, 'utf8').startsWith(prefix))
      throw createOverwriteError(path, 'it is not a file that "report" wrote');
    return realpathSync.native(path);
  });
}

async function loadValidCourse(directoryArgument?: string) {
  const directory = openCourse(directoryArgument);
  const course = await loadCourse(directory, {});
  if (course.diagnostics.errors.length === 0) return course;
  const problem =
    course.outline.modules.length === 0
      ? 'has no lessons. Specify the course directory with --course'
      : 'has errors, so its questions may be incomplete. Run "turn-by-turn check" there, or specify another with --course';
  throw new UserError(`The course in "${formatDisplayPath(directory.root)}" ${problem}.`);
}

function printNotices(notices: FileNotice[]) {
  for (const { file, kind, message } of notices)
    console.error(stripControlCharacters(`${file}: ${kind}: ${message}`).replaceAll('\n', ' '));
}

export async function runReportCommand(inputPaths: string[], options: ReportOptions) {
  const outputDirectory = options.out || '.';
  const earlierReportPaths = findEarlierReport(outputDirectory);
  const inputs = listInputFiles(inputPaths, earlierReportPaths);
  const conflictingPath = earlierReportPaths.find((path) => inputs.pathsByRealPath.has(path));
  if (conflictingPath) throw createOverwriteError(conflictingPath, 'it is one of the input files');

  const course = await loadValidCourse(options.course);
  const { exportFiles, notices: readNotices } = readExports(
    [...inputs.pathsByRealPath.values()],
    course.siteMetadata.id,
  );
  const { learners, notices: learnerNotices } = identifyLearners(exportFiles);
  const results = computeClassResults(course, learners, [
    ...inputs.notices,
    ...readNotices,
    ...learnerNotices,
  ]);
  printNotices(results.notices);
  if (learners.length === 0)
    throw new UserError(
      `No input is exported progress of the course "${course.siteMetadata.id}", so nothing was written. Check the paths and --course.`,
    );

  const isNewDirectory = mkdirSync(outputDirectory, { recursive: true }) !== undefined;
  // The report contains learners' names and answers, and a course's repository is often public.
  if (isNewDirectory) writeFileSync(join(outputDirectory, '.gitignore'), '*\n');
  for (const { name, format } of OUTPUT_FILES) {
    const path = join(outputDirectory, name);
    writeFileAtomically(path, format(results));
    console.log(`wrote ${formatDisplayPath(path)}`);
  }
  const skippedCount = results.notices.filter(({ kind }) => kind === 'skipped').length;
  console.log(
    `${pluralize(learners.length, 'learner')} from ${pluralize(exportFiles.length, 'export')}, ${pluralize(skippedCount, 'file')} skipped. Results are self-reported.`,
  );
}
