import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cache } from '../fs/cache.ts';
import type { Course } from '../course/load-course.ts';
import { hashContent } from '../fs/course-directory.ts';
import type { PrecacheManifest } from '#workers/service-worker/protocol.ts';
import { getLanguagePath, OFFLINE_PAGE_PATH } from '#lib/routes.ts';
import { bundleWorker } from '../runtime/bundle-worker.ts';
import { createRuntimeFiles } from '../runtime/runtime-files.ts';
import { readAsset, createIconSvg } from './static-assets.ts';
import { createChunkGraph } from './chunk-graph.ts';
import type { SiteFiles } from './output-sync.ts';
import { listFiles, type PageExport } from './next-export.ts';
import { createSearchFile } from './search-index.ts';

const toUrlPath = (file: string) => `/${file.replace(/index\.html$/, '')}`;
const isOfflinePage = (file: string) =>
  toUrlPath(file).endsWith(OFFLINE_PAGE_PATH) && !file.includes('lessons/');
const isIndexedPage = (file: string) =>
  file.endsWith('index.html') && !file.startsWith('embed/') && !isOfflinePage(file);

function createSitemap(files: string[], root: string): string {
  const entries = files.map(
    (file) => `<url><loc>${`${root}${encodeURI(toUrlPath(file))}`.replaceAll('&', '&amp;')}</loc></url>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${entries.join('')}</urlset>\n`;
}

async function createOfflineFiles(
  files: SiteFiles,
  { editions }: Course,
  widgetChunks: string[],
): Promise<SiteFiles> {
  const manifest: PrecacheManifest = { core: {}, python: {} };
  for (const [file, content] of files) {
    if (!/^(embed\/|sitemap\.xml)/.test(file))
      manifest[file.startsWith('python/') ? 'python' : 'core'][toUrlPath(file).slice(1)] =
        Buffer.byteLength(content);
  }
  const version = hashContent(
    [...files]
      .map(([file, content]) => file + hashContent(content))
      .sort()
      .join(),
  );
  const homePaths = editions.map(({ siteMetadata: { locale } }) => getLanguagePath(locale, '/').slice(1));
  const define = {
    SITE_VERSION: JSON.stringify(version),
    HOME_PATHS: JSON.stringify(homePaths),
    CHUNK_GRAPH: JSON.stringify(createChunkGraph(files, widgetChunks)),
    'process.env.NODE_ENV': '"production"',
  };
  return new Map([
    ['offline.json', JSON.stringify(manifest)],
    ['sw.js', await bundleWorker('workers/service-worker/main.ts', { format: 'iife', define })],
  ]);
}

/** Returns every file of the site: the exported pages, assets, sitemap, search index and workers. */
export async function assembleSite(
  course: Course,
  { directory, widgetChunks }: PageExport,
  cache: Cache,
  basePath: string,
): Promise<SiteFiles> {
  const exportedFiles = new Map(
    listFiles(directory)
      .sort()
      .map((file) => [file, readFileSync(join(directory, file))]),
  );
  const files: SiteFiles = new Map<string, string | Uint8Array>([
    ['icon.svg', createIconSvg(course)],
    ...exportedFiles,
  ]);
  for (const name of Object.keys(course.assets)) files.set(`assets/${name}`, readAsset(course, name) ?? '');
  files.set(
    'sitemap.xml',
    createSitemap([...files.keys()].filter(isIndexedPage), `${course.siteMetadata.origin ?? ''}${basePath}`),
  );
  for (const edition of course.editions)
    files.set(...(await createSearchFile(edition, exportedFiles, cache)));
  for (const [file, content] of course.needsRuntime ? await createRuntimeFiles(cache) : [])
    files.set(file, content);
  // Without .nojekyll, GitHub Pages omits the _next directory.
  return new Map([...files, ...(await createOfflineFiles(files, course, widgetChunks)), ['.nojekyll', '']]);
}
