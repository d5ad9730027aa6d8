import { EventEmitter, once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { watch } from 'chokidar';
import { isLessonFile } from '#compiler/course/lesson-files.ts';
import { createCourseCache, loadCourse, type Course } from '#compiler/course/load-course.ts';
import { addSourceExcerpts } from '#compiler/course/source-excerpts.ts';
import { HIDDEN_NAME_PATTERN } from '#compiler/fs/course-directory.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { listLanguages } from '#compiler/highlight/highlight.ts';
import { readRuntimeFiles } from '#compiler/runtime/runtime-files.ts';
import { createLessonPage, listOtherPages, type SitePage } from '#compiler/site/page-list.ts';
import { readAsset, createIconSvg } from '#compiler/site/static-assets.ts';
import { isYamlFile } from '#compiler/yaml/yaml-collection.ts';
import { LEVELS_FILE_PATH, serializeLevels } from '#lib/loop-project/level-file.ts';
import { printDiagnostics, createProgressReporter, formatDiagnosticCounts } from '../output.ts';
import { openCourse } from '../paths.ts';
import { startPreviewServer } from '../servers/preview-server.ts';

/** An editor's save can consist of several writes. */
const DEBOUNCE_MS = 8;

const APP_SOURCE_PATHS = ['app', 'components', 'lib', 'machines'].map((name) => join(PACKAGE_ROOT, name));

export async function runDevCommand(directoryArgument: string | undefined, { port }: { port: number }) {
  const directory = openCourse(directoryArgument);
  const cache = createCourseCache(directory);
  /** The last valid page at each path. A lesson with an error keeps it, below the diagnostics. */
  const pages = new Map<string, SitePage>();
  const progress = new EventEmitter().setMaxListeners(0);
  let course: Course | undefined;
  let [hasSourceChange, printedDiagnosticsJson] = [false, ''];

  /** Waits until `find` has a result or the first compilation has ended, so that early lessons open before that. */
  async function waitForResult<Result>(find: () => Result) {
    while (!course && find() === undefined) await once(progress, 'change');
    return find();
  }

  async function findFile(path: string) {
    if (path === LEVELS_FILE_PATH) return waitForResult(() => course && serializeLevels(course.levels));
    if (path.startsWith('/python/')) return readRuntimeFiles().get(path.slice(1));
    if (path === '/icon.svg') return waitForResult(() => course && createIconSvg(course));
    if (path.startsWith('/assets/'))
      return waitForResult(() => course && readAsset(course, path.slice('/assets/'.length)));
  }

  const server = await startPreviewServer(
    { findPage: (path) => waitForResult(() => pages.get(path)), findFile },
    port,
  );
  console.log(`Previewing at ${server.origin}/`);

  async function compileCourse() {
    const addPage = (page: SitePage) => pages.set(page.path, page);
    const compiled = await loadCourse(directory, {
      drafts: true,
      cache,
      onLesson: createProgressReporter('Compiling lesson'),
      onPage: (siteMetadata, lesson) => (
        addPage(createLessonPage(siteMetadata, lesson)),
        progress.emit('change')
      ),
    });
    const slugs = new Set(compiled.outline.modules.flatMap(({ lessons }) => lessons.map(({ slug }) => slug)));
    for (const [path, { data }] of pages) if (!slugs.has(data.lesson?.slug ?? '')) pages.delete(path);
    listOtherPages(compiled).forEach(addPage);
    course = compiled;
    progress.emit('change');
    server.announceCompilation({
      compiledAtMs: Date.now(),
      diagnostics: addSourceExcerpts(compiled.diagnostics, directory),
    });
    // Output that is redirected into the course directory would otherwise trigger compilations without end.
    const diagnosticsJson = JSON.stringify(compiled.diagnostics.all);
    if (hasSourceChange || diagnosticsJson !== printedDiagnosticsJson) {
      printDiagnostics(compiled.diagnostics, directory);
      console.error(`Compiled: ${formatDiagnosticCounts(compiled.diagnostics)}.`);
    }
    [hasSourceChange, printedDiagnosticsJson] = [false, diagnosticsJson];
  }

  let queue = compileCourse();
  let timer: NodeJS.Timeout | undefined;
  // A rename can remove a file while it is read. The rename's own event triggers another compilation.
  const recompile = () =>
    (queue = queue.then(compileCourse).catch((error: Error) => console.error(error.message)));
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
  await queue;
  // Only a clone has the app's source.
  const appWatcher = watch(APP_SOURCE_PATHS.filter(existsSync), { ignoreInitial: true }).once('all', () => {
    console.error("The app's source has changed. Switching to hot reloading.");
    server.enableHotReloading();
    void appWatcher.close();
  });
  // Preloads the compiler and Shiki, which a fully cached course has not loaded, so that the first save is fast.
  await Promise.all([import('#compiler/lesson/compile.ts'), listLanguages()]);
}
