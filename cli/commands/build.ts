import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { createCourseCache, loadCourse } from '#compiler/course/load-course.ts';
import { isPathWithin, type CourseDirectory } from '#compiler/fs/course-directory.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { assembleSite } from '#compiler/site/assemble.ts';
import { getFingerprintPath } from '#compiler/fs/directories.ts';
import { syncOutputDirectory } from '#compiler/site/output-sync.ts';
import { createLessonPage, listOtherPages, type SitePage } from '#compiler/site/page-list.ts';
import { PageRenderer, type RenderedPage } from '#compiler/site/page-renderer.ts';
import { openCourse, formatDisplayPath } from '../paths.ts';
import { pluralize, printDiagnostics, createProgressReporter, formatDiagnosticCounts } from '../output.ts';

const SOURCE_DIRECTORIES = ['lessons', 'runs', 'workspaces', 'agents', 'backlogs', 'exercises', 'levels'];

interface BuildOptions {
  out: string;
  basePath?: string;
  url?: string;
}

/** Builds the site. The output directory is not modified until every file is ready. */
export async function buildSite(
  directory: CourseDirectory,
  { out: outputDirectory, basePath = '', url }: BuildOptions,
) {
  // esbuild, which is written in Go, otherwise collects its small heap several times for each lesson.
  process.env.GOGC ??= '400';
  await using renderer = new PageRenderer(basePath);
  const cache = createCourseCache(directory);
  const appFingerprint = readFileSync(getFingerprintPath('app'), 'utf8');
  const renderings: Promise<SitePage & RenderedPage>[] = [];
  function startRendering(page: SitePage) {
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
  syncOutputDirectory(
    assembleSite(course, await Promise.all(renderings), basePath),
    outputDirectory,
    basePath,
  );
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

export async function runBuildCommand(directoryArgument: string | undefined, options: BuildOptions) {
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
