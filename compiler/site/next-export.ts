import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { computeSourceFingerprint } from '../fs/fingerprint.ts';
import type { Course } from '../course/load-course.ts';
import { hashContent } from '../fs/course-directory.ts';
import { writeCourseData, createNextEnvironment, writeDataFile } from './data-files.ts';
import { startNextBuild } from './next-build.ts';
import type { SiteData } from '#lib/site-data.ts';
import { createPageTransformer } from './page-html.ts';
import { PACKAGE_ROOT, getCacheDirectory } from '../fs/directories.ts';
import {
  getEmbedPath,
  getLanguagePath,
  getLanguageSegment,
  getLessonPath,
  OFFLINE_PAGE_PATH,
} from '#lib/routes.ts';

const MISSING_PAGE_FILE = 'missing/index.html';

/** The hashes of the inputs from which the cached pages were rendered. */
interface RenderManifest {
  app: string;
  origins: string[];
  editions: ReturnType<typeof writeCourseData>;
}

export interface PageExport {
  /** Has every page, as it is published, and the app's scripts. */
  directory: string;
  /** The chunks of the widgets that a lesson can have, relative to `_next/`. */
  widgetChunks: string[];
}

/** Next lists the chunks of a route's `dynamic` imports here, except those nested in another. */
const LESSON_IMPORTS_PATH = '.next/server/app/[language]/lessons/[slug]/page/react-loadable-manifest.json';

export const listFiles = (directory: string) =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(directory, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));

/**
 * Maps the path of each page in Next's export to its path in the site. Pages are linked as documents, so the router's
 * payloads are not among them.
 */
function listSitePaths({ editions, embeds }: Course): Map<string, string> {
  return new Map(
    editions.flatMap(({ siteMetadata: { locale, hasGlossary }, pages }) => {
      const segment = getLanguageSegment(locale);
      const paths = [
        ...['/', '/progress/', '/replay/', OFFLINE_PAGE_PATH],
        ...(hasGlossary ? ['/glossary/'] : []),
        ...pages.map(({ slug }) => getLessonPath(slug)),
        ...(locale.isTranslation ? [] : embeds.map(({ run }) => getEmbedPath(run.name))),
      ];
      const entries = paths.map(
        (path) =>
          [`${segment}${path}index.html`, `${getLanguagePath(locale, path).slice(1)}index.html`] as const,
      );
      return locale.isTranslation
        ? entries
        : [...entries, [`${segment}/${MISSING_PAGE_FILE}`, '404.html'] as const];
    }),
  );
}

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

/** Returns a key of the inputs that every page depends on. */
const getSharedKey = ({ app, origins, editions }: RenderManifest) =>
  JSON.stringify([
    app,
    origins,
    Object.entries(editions).map(([segment, { siteMetadata }]) => [segment, siteMetadata]),
  ]);

function listStaleRoutes(
  { editions }: RenderManifest,
  previousManifest?: RenderManifest,
): SiteData['routes'] {
  return Object.fromEntries(
    Object.entries(editions).map(([segment, hashes]) => {
      const listStalePages = (kind: 'lessons' | 'embed') =>
        Object.keys(hashes[kind]).filter(
          (name) => previousManifest?.editions[segment]?.[kind][name] !== hashes[kind][name],
        );
      return [segment, { lessons: listStalePages('lessons'), embed: listStalePages('embed') }];
    }),
  );
}

/** Exports a course's pages with Next. Only the pages whose data has changed since the last build are rendered. */
export class PageExporter {
  readonly #basePath: string;
  readonly #paths: Record<'data' | 'export' | 'pages' | 'manifest' | 'imports', string>;
  readonly #appFingerprint = computeSourceFingerprint([
    'app',
    'compiler',
    'components',
    'lib',
    'machines',
    'workers',
  ]);
  readonly #previousManifest?: RenderManifest;
  #nextBuild?: ReturnType<typeof startNextBuild>;

  /** If the app must be compiled, that starts now, so that it overlaps with the compilation of the lessons. */
  constructor(courseRoot: string, basePath: string) {
    const directory = join(getCacheDirectory(courseRoot), `build${hashContent(basePath).slice(0, 6)}`);
    this.#basePath = basePath;
    this.#paths = {
      data: join(directory, 'data'),
      export: join(directory, 'export'),
      pages: join(directory, 'pages'),
      manifest: join(directory, 'rendered.json'),
      imports: join(directory, 'imports.json'),
    };
    if (existsSync(this.#paths.manifest)) this.#previousManifest = readJson(this.#paths.manifest);
    if (this.#previousManifest?.app !== this.#appFingerprint) this.#ensureNextBuild();
  }

  async [Symbol.asyncDispose]() {
    await this.#nextBuild?.[Symbol.asyncDispose]();
  }

  #ensureNextBuild() {
    const distDirectory = relative(PACKAGE_ROOT, this.#paths.export);
    return (this.#nextBuild ??= startNextBuild(
      createNextEnvironment(this.#paths.data, distDirectory, this.#basePath),
    ));
  }

  async exportPages(course: Course, onRender: (pageCount: number) => void): Promise<PageExport> {
    const paths = this.#paths;
    const previousManifest = this.#previousManifest;
    const manifest: RenderManifest = {
      app: this.#appFingerprint,
      origins: course.settings.origins,
      editions: writeCourseData(course, paths.data),
    };
    if (JSON.stringify(previousManifest) !== JSON.stringify(manifest)) {
      const isReusable = previousManifest && getSharedKey(previousManifest) === getSharedKey(manifest);
      const routes = listStaleRoutes(manifest, isReusable ? previousManifest : undefined);
      writeDataFile(paths.data, 'routes', routes);
      onRender(
        Object.values(routes).reduce((sum, { lessons, embed }) => sum + lessons.length + embed.length, 0),
      );
      await this.#ensureNextBuild().renderPages();

      rmSync(paths.manifest, { force: true });
      if (!isReusable) rmSync(paths.pages, { recursive: true, force: true });
      this.#updatePageCache(course);
      writeFileSync(paths.manifest, JSON.stringify(manifest));
    }
    const imports: Record<string, { files: string[] }> = readJson(paths.imports);
    return { directory: paths.pages, widgetChunks: Object.values(imports).flatMap(({ files }) => files) };
  }

  /** Moves Next's export into the page cache, and removes the pages that `course` no longer has. */
  #updatePageCache(course: Course) {
    const paths = this.#paths;
    const sitePaths = listSitePaths(course);
    const exportedFiles = listFiles(paths.export).sort();
    const transformPage = createPageTransformer(
      paths.export,
      exportedFiles,
      this.#basePath,
      course.settings.origins,
    );
    for (const file of exportedFiles) {
      const sitePath = file.startsWith('_next/static/') ? file : sitePaths.get(file);
      if (!sitePath) continue;
      const [sourcePath, targetPath] = [join(paths.export, file), join(paths.pages, sitePath)];
      mkdirSync(dirname(targetPath), { recursive: true });
      if (file.endsWith('.html'))
        writeFileSync(targetPath, transformPage(sitePath, readFileSync(sourcePath, 'utf8')));
      else renameSync(sourcePath, targetPath);
    }
    copyFileSync(join(PACKAGE_ROOT, LESSON_IMPORTS_PATH), paths.imports);
    const currentPages = new Set(sitePaths.values());
    for (const file of listFiles(paths.pages))
      if (!file.startsWith('_next/') && !currentPages.has(file)) rmSync(join(paths.pages, file));
  }
}
