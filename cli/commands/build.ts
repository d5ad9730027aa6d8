import { existsSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { createCourseCache, loadCourse } from '#compiler/course/load-course.ts';
import { isPathWithin, type CourseDirectory } from '#compiler/fs/course-directory.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { assembleSite } from '#compiler/site/assemble.ts';
import { getFingerprintPath } from '#compiler/fs/directories.ts';
import { syncOutputDirectory } from '#compiler/site/output-sync.ts';
import { createLessonPage, listOtherPages, type SitePage } from '#compiler/site/page-list.ts';
import { PageRenderer, type RenderedPage } from '#compiler/site/page-renderer.ts';
import { applyScormStrings, createScormPackage, isScormPackage } from '#compiler/site/scorm/package.ts';
import { writeFileAtomically } from '#compiler/fs/atomic-write.ts';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import { openCourse, formatDisplayPath } from '../paths.ts';
import { pluralize, printDiagnostics, createProgressReporter, formatDiagnosticCounts } from '../output.ts';

const SOURCE_DIRECTORIES = ['lessons', 'runs', 'workspaces', 'agents', 'backlogs', 'exercises', 'levels'];

interface BuildOptions {
  out: string;
  basePath?: string;
  url?: string;
  scorm?: string;
}

/** Compiles the course and renders its site in memory. */
async function renderSite(
  directory: CourseDirectory,
  { basePath = '', url, scorm }: Omit<BuildOptions, 'out'>,
) {
  // esbuild, which is written in Go, otherwise collects its small heap several times for each lesson.
  process.env.GOGC ??= '400';
  await using renderer = new PageRenderer(basePath);
  const cache = createCourseCache(directory);
  const appFingerprint = readFileSync(getFingerprintPath('app'), 'utf8');
  const renderings: Promise<SitePage & RenderedPage>[] = [];
  function startRendering(sitePage: SitePage) {
    const page = scorm ? applyScormStrings(sitePage) : sitePage;
    const rendering = cache
      .getOrCompute(`page ${basePath}${page.path}`, [appFingerprint, basePath, page], () =>
        renderer.renderPage(page),
      )
      .then((rendered) => ({ ...page, ...rendered }));
    // A failure is reported below, after the course's own diagnostics.
    rendering.catch(() => {});
    renderings.push(rendering);
  }
  const course = await loadCourse(directory, {
    basePath,
    url,
    cache,
    onLesson: createProgressReporter('Compiling lesson'),
    onPage: (siteMetadata, lesson) => startRendering(createLessonPage(siteMetadata, lesson)),
  });
  printDiagnostics(course.diagnostics, directory);
  if (course.diagnostics.errors.length > 0)
    throw new UserError(`Nothing was built: ${formatDiagnosticCounts(course.diagnostics)}.`);
  listOtherPages(course).forEach(startRendering);
  const pages = await Promise.all(renderings);
  return { course, pages, files: assembleSite(course, pages, basePath) };
}

/** Builds the site. The output directory is not modified until every file is ready. */
export async function buildSite(directory: CourseDirectory, options: BuildOptions) {
  const { course, files } = await renderSite(directory, options);
  syncOutputDirectory(files, options.out, options.basePath ?? '');
  return course;
}

/** Resolves the symbolic links in `path`, whose last segments need not exist. */
const resolveSymbolicLinks = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : join(resolveSymbolicLinks(dirname(path)), basename(path));

function validateOutputDirectory(outputDirectory: string, directory: CourseDirectory) {
  const realPath = resolveSymbolicLinks(outputDirectory);
  const hint = 'Choose a separate directory with --out.';
  if (isPathWithin(realPath, directory.root))
    throw new UserError(`${formatDisplayPath(outputDirectory)} contains the course itself. ${hint}`);
  const sourceDirectory = SOURCE_DIRECTORIES.find((name) =>
    isPathWithin(resolveSymbolicLinks(directory.toAbsolutePath(name)), realPath),
  );
  if (sourceDirectory)
    throw new UserError(
      `${formatDisplayPath(outputDirectory)} is in the course's ${sourceDirectory}/ directory. ${hint}`,
    );
  if (statSync(realPath, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`${formatDisplayPath(outputDirectory)} is a file. ${hint}`);
}

function validatePackagePath(packagePath: string) {
  const createError = (problem: string) =>
    new UserError(
      `${formatDisplayPath(packagePath)} ${problem}. Give --scorm another file name, such as course.zip.`,
    );
  if (!/\.zip$/i.test(packagePath)) throw createError('does not end in .zip');
  let existingPath = packagePath;
  while (!existsSync(existingPath)) existingPath = dirname(existingPath);
  const isDirectory = statSync(existingPath).isDirectory();
  if (existingPath !== packagePath) {
    if (!isDirectory) throw createError(`is below the file ${formatDisplayPath(existingPath)}`);
  } else if (isDirectory || !isScormPackage(readFileSync(packagePath)))
    throw createError('exists, and is not a package that build wrote');
}

async function buildScormPackage(directory: CourseDirectory, packagePath: string) {
  validatePackagePath(packagePath);
  const { course, pages, files } = await renderSite(directory, {
    basePath: BASE_PATH_PLACEHOLDER,
    scorm: packagePath,
  });
  const archive = createScormPackage(course, pages, files);
  mkdirSync(dirname(packagePath), { recursive: true });
  writeFileAtomically(packagePath, archive);
  console.log(
    `Built ${pluralize(course.pages.length, 'lesson')} into ${formatDisplayPath(packagePath)} (SCORM 1.2, ${(archive.length / 1e6).toFixed(1)} MB)`,
  );
}

export async function runBuildCommand(directoryArgument: string | undefined, options: BuildOptions) {
  if (options.scorm !== undefined)
    return buildScormPackage(openCourse(directoryArgument), resolve(options.scorm));
  const [directory, outputDirectory] = [openCourse(directoryArgument), resolve(options.out)];
  validateOutputDirectory(outputDirectory, directory);
  const { pages, settings, unpublishedRunNames } = await buildSite(directory, {
    ...options,
    out: outputDirectory,
  });
  console.log(`Built ${pluralize(pages.length, 'lesson')} into ${formatDisplayPath(outputDirectory)}`);
  if (unpublishedRunNames.length > 0) {
    console.log(
      `Left out ${pluralize(unpublishedRunNames.length, 'run')} that no published lesson uses: ${unpublishedRunNames.join(', ')}. ` +
        'To publish one at /embed/<run>/, list it under "embed" in course.yaml.',
    );
  }
  if (!options.url && !settings.url)
    console.log('Search engines need full addresses in sitemap.xml: give --url, or "url" in course.yaml.');
}
