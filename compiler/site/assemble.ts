import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LEVELS_FILE_PATH, serializeLevels } from '#lib/loop-project/level-file.ts';
import { getLanguagePath, OFFLINE_PAGE_PATH } from '#lib/routes.ts';
import { SEARCH_FILE_PATH, SEARCH_LANGUAGE_PATH } from '#lib/search/section.ts';
import type { PrecacheManifest } from '#workers/service-worker/protocol.ts';
import type { Course } from '../course/load-course.ts';
import { hashContent } from '../fs/course-directory.ts';
import { DIST_DIRECTORY } from '../fs/directories.ts';
import { readRuntimeFiles } from '../runtime/runtime-files.ts';
import { listWidgetChunks, readAppFiles } from './app-files.ts';
import { createChunkGraph } from './chunk-graph.ts';
import type { SiteFiles } from './output-sync.ts';
import type { SitePage } from './page-list.ts';
import type { RenderedPage } from './page-renderer.ts';
import { readSearchLanguage } from './search-language.ts';
import { readAsset, createIconSvg } from './static-assets.ts';

const toUrlPath = (file: string) => `/${file.replace(/index\.html$/, '')}`;
const UNLISTED_ROUTES = ['/embed/[run]/', '/missing/', OFFLINE_PAGE_PATH];

function createSitemap(paths: string[], root: string): string {
  const entries = paths.map(
    (path) => `<url><loc>${`${root}${encodeURI(path)}`.replaceAll('&', '&amp;')}</loc></url>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`;
}

function createOfflineFiles(
  files: SiteFiles,
  { editions }: Course,
  appFiles: Map<string, string>,
): SiteFiles {
  const manifest: PrecacheManifest = { core: {}, python: {} };
  const homePaths = editions.map(({ siteMetadata: { locale } }) => getLanguagePath(locale, '/').slice(1));
  for (const [file, content] of files) {
    if (file !== 'sitemap.xml' && !homePaths.some((homePath) => file.startsWith(`${homePath}embed/`)))
      manifest[file.startsWith('python/') ? 'python' : 'core'][toUrlPath(file).slice(1)] =
        Buffer.byteLength(content);
  }
  const version = hashContent(
    [...files]
      .map(([file, content]) => file + hashContent(content))
      .sort()
      .join(),
  );
  const constants = {
    SITE_VERSION: version,
    HOME_PATHS: homePaths,
    CHUNK_GRAPH: createChunkGraph(appFiles, listWidgetChunks()),
  };
  const workerSource = readFileSync(join(DIST_DIRECTORY, 'workers/sw.js'), 'utf8');
  return new Map([
    ['offline.json', JSON.stringify(manifest)],
    ['sw.js', `Object.assign(self,${JSON.stringify(constants)});${workerSource}`],
  ]);
}

/** Returns every file of the site: the pages, scripts, assets, sitemap, search index and workers. */
export function assembleSite(
  course: Course,
  pages: (SitePage & RenderedPage)[],
  basePath: string,
): SiteFiles {
  const appFiles = readAppFiles(basePath);
  const files: SiteFiles = new Map([['icon.svg', createIconSvg(course)], ...appFiles]);
  for (const { path, html } of pages) files.set(path.slice(1).replace(/(?<=^|\/)$/, 'index.html'), html);
  for (const name of Object.keys(course.assets)) files.set(`assets/${name}`, readAsset(course, name) ?? '');
  const listedPaths = pages.filter(({ route }) => !UNLISTED_ROUTES.includes(route)).map(({ path }) => path);
  files.set(
    'sitemap.xml',
    createSitemap(listedPaths.sort(), `${course.siteMetadata.origin ?? ''}${basePath}`),
  );
  for (const {
    siteMetadata: { locale },
  } of course.editions) {
    const sections = pages.flatMap(({ data, sections }) =>
      data.siteMetadata.locale.language === locale.language ? sections : [],
    );
    files.set(getLanguagePath(locale, SEARCH_FILE_PATH).slice(1), JSON.stringify(sections));
    files.set(getLanguagePath(locale, SEARCH_LANGUAGE_PATH).slice(1), readSearchLanguage(locale.language));
  }
  for (const [file, content] of course.needsRuntime ? readRuntimeFiles() : []) files.set(file, content);
  if (course.levels.length > 0) files.set(LEVELS_FILE_PATH.slice(1), serializeLevels(course.levels));
  // Without .nojekyll, GitHub Pages omits the _next directory.
  return new Map([...files, ...createOfflineFiles(files, course, appFiles), ['.nojekyll', '']]);
}
