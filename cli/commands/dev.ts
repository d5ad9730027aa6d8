import { createServer, type ServerResponse } from 'node:http';
import { extname, join, relative } from 'node:path';
import { unescape } from 'node:querystring';
import { watch } from 'chokidar';
import { lookup } from 'mrmime';
import { createCourseCache, loadCourse, type Course } from '#compiler/course/load-course.ts';
import { HIDDEN_NAME_PATTERN } from '#compiler/fs/course-directory.ts';
import { addSourceExcerpts } from '#compiler/course/source-excerpts.ts';
import { listLanguages } from '#compiler/highlight/highlight.ts';
import type { LessonPage } from '#lib/site-data.ts';
import { writeCourseData, createNextEnvironment, writeDataFile } from '#compiler/site/data-files.ts';
import { createRuntimeFiles } from '#compiler/runtime/runtime-files.ts';
import { readAsset, createIconSvg } from '#compiler/site/static-assets.ts';
import { getLanguageSegment, getLessonPath, RELOAD_PATH } from '#lib/routes.ts';
import { assertInstallationIsWritable, PACKAGE_ROOT, getCacheDirectory } from '#compiler/fs/directories.ts';
import { HOST, startListening } from '../servers/static-server.ts';
import { openCourse } from '../paths.ts';
import { printDiagnostics, createProgressReporter, formatDiagnosticCounts } from '../output.ts';
import { isLessonFile } from '#compiler/course/lesson-files.ts';
import { isYamlFile } from '#compiler/yaml/yaml-collection.ts';

/** An editor's save can consist of several writes. */
const DEBOUNCE_MS = 8;

export async function runDevCommand(directoryArgument: string | undefined, { port }: { port: number }) {
  const directory = openCourse(directoryArgument);
  assertInstallationIsWritable();
  const [cache, devDirectory] = [
    createCourseCache(directory),
    join(getCacheDirectory(directory.root), `dev${port}`),
  ];
  const sseClients = new Set<ServerResponse>();
  const dataDirectory = join(devDirectory, 'data');
  /**
   * The last valid page for each path. Its data file is written on request, so the cost of a save does not grow with
   * the course.
   */
  const lastValidPages = new Map<string, { page: LessonPage; languageSegment: string }>();
  let latestReloadEvent = '';
  let [hasSourceChange, printedDiagnosticsJson] = [false, ''];

  async function compileCourse(): Promise<Course> {
    const compiled = await loadCourse(directory, {
      drafts: true,
      cache,
      onLesson: createProgressReporter('Compiling lesson'),
    });
    for (const { siteMetadata, pages } of compiled.editions)
      for (const page of pages) {
        const languageSegment = getLanguageSegment(siteMetadata.locale);
        lastValidPages.set(`/${languageSegment}${getLessonPath(page.slug)}`, { page, languageSegment });
      }
    const slugs = new Set(compiled.outline.modules.flatMap(({ lessons }) => lessons.map(({ slug }) => slug)));
    for (const [path, { page }] of lastValidPages) if (!slugs.has(page.slug)) lastValidPages.delete(path);
    writeCourseData(
      { ...compiled, editions: compiled.editions.map((edition) => ({ ...edition, pages: [] })) },
      dataDirectory,
    );
    latestReloadEvent = `data: ${JSON.stringify({ compiledAtMs: Date.now(), diagnostics: addSourceExcerpts(compiled.diagnostics, directory) })}\n\n`;
    for (const page of sseClients) page.write(latestReloadEvent);
    // Output that is redirected into the course directory would otherwise trigger compilations without end.
    const diagnosticsJson = JSON.stringify(compiled.diagnostics.all);
    if (hasSourceChange || diagnosticsJson !== printedDiagnosticsJson) {
      printDiagnostics(compiled.diagnostics, directory);
      console.error(`Compiled: ${formatDiagnosticCounts(compiled.diagnostics)}.`);
    }
    [hasSourceChange, printedDiagnosticsJson] = [false, diagnosticsJson];
    return compiled;
  }

  let course = await compileCourse();
  let queue = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  // A rename can remove a file while it is read. The rename's own event triggers another compilation.
  const recompile = () =>
    (queue = queue
      .then(async () => void (course = await compileCourse()))
      .catch((error: Error) => console.error(error.message)));
  const isIgnored = (path: string) =>
    directory
      .toRelativePath(path)
      .split('/')
      .some((name) => HIDDEN_NAME_PATTERN.test(name) && name !== '.gitignore');
  watch(directory.root, { ignored: isIgnored, ignoreInitial: true, atomic: false }).on(
    'all',
    (_event, path) => {
      hasSourceChange ||= isLessonFile(path) || isYamlFile(path);
      clearTimeout(timer);
      timer = setTimeout(recompile, DEBOUNCE_MS);
    },
  );

  async function resolveStaticFile(path: string) {
    if (path === '/icon.svg') return createIconSvg(course);
    if (path.startsWith('/assets/')) return readAsset(course, path.slice('/assets/'.length));
    if (path.startsWith('/python/')) return (await createRuntimeFiles(cache)).get(path.slice(1));
  }

  /** Every route starts with a language, which the default language's URLs omit. Next adds a missing trailing slash itself. */
  function getLanguageRoute(url: string) {
    const [, firstSegment = ''] = url.split(/[/?]/);
    const isTranslation = course.editions.some(
      ({ siteMetadata }) =>
        siteMetadata.locale.isTranslation && getLanguageSegment(siteMetadata.locale) === firstSegment,
    );
    const isPage = !firstSegment.startsWith('_') && /^[^?]*\/(\?|$)/.test(url);
    return isPage && !isTranslation ? `/${getLanguageSegment(course.siteMetadata.locale)}${url}` : url;
  }

  const server = createServer();
  const origin = await startListening(server, port);
  Object.assign(
    process.env,
    createNextEnvironment(dataDirectory, relative(PACKAGE_ROOT, join(devDirectory, 'next')), ''),
  );
  // In a container, Next creates a "cache" directory in the working directory, which must not be the course.
  const cwd = process.cwd();
  process.chdir(PACKAGE_ROOT);
  const { default: next } = await import('next');
  const app = next({
    dev: true,
    dir: PACKAGE_ROOT,
    hostname: HOST,
    port: Number(new URL(origin).port),
    quiet: true,
  });
  const ready = app.prepare().finally(() => process.chdir(cwd));
  server.on('request', async (request, response) => {
    // Rejects DNS rebinding, through which another site could read drafts.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? ''))
      return void response.writeHead(403).end(`Open ${origin}/`);
    if (request.url === RELOAD_PATH) {
      sseClients.add(
        response
          .writeHead(200, { 'Content-Type': 'text/event-stream' })
          .on('close', () => sseClients.delete(response)),
      );
      return void response.write(latestReloadEvent);
    }
    const getPath = () => unescape(request.url?.split('?')[0] ?? '').normalize('NFC');
    const path = getPath();
    const file = await resolveStaticFile(path).catch(() => undefined);
    if (file !== undefined)
      return void response
        .writeHead(200, { 'Content-Type': lookup(extname(path)) ?? 'application/octet-stream' })
        .end(file);
    request.url = getLanguageRoute(request.url ?? '/');
    const lesson = lastValidPages.get(getPath());
    if (lesson)
      writeDataFile(dataDirectory, 'lessons', lesson.page, lesson.languageSegment, lesson.page.slug);
    await ready;
    await app.getRequestHandler()(request, response);
  });
  await ready;
  console.log(`Previewing at ${origin}/`);
  // Preloads the compiler and Shiki, which a fully cached course has not loaded, so that the first save is fast.
  await Promise.all([import('#compiler/lesson/compile.ts'), listLanguages()]);
}
