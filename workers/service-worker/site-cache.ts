/** Writes this deployment's cache. A page is stored only after all the code that it can load. */
import pLimit from 'p-limit';
import { isImmutable } from '#lib/routes.ts';
import { getCompletionMarker, type PrecacheManifest, type PrecacheProgress } from './protocol.ts';

declare const SITE_VERSION: string;
/** The chunks that each of this deployment's chunks can load, by site path. */
declare const CHUNK_GRAPH: Record<string, string[]>;

declare const self: ServiceWorkerGlobalScope;

const FETCH_CONCURRENCY = 6;
/** These two match in the HTML and in the RSC payload. */
const CHUNK_REFERENCE = /(?<=src="|href="|\\")\/[^"\\ ]*?\b(_next\/static\/(?:chunks|media)\/[^"\\ #?]+)/g;
/** Matches images, stylesheets and an author's components, but no link target, audio or video. */
const ASSET_REFERENCE =
  /\b(?:src|poster|script|css|stylesheet" href)(?:="|\\":\\")\/[^"\\ ]*?\b(assets\/[^"\\#?]+\.(?:avif|gif|jpe?g|png|svg|webp|js|css))\b/gi;
/** Matches a file in `assets/` that a published stylesheet refers to. The compiler writes these as bare names. */
const CSS_URL_REFERENCE = /url\("?([^"():/#]+)["#)]/g;

const scopeUrl = self.registration.scope;
export const CACHE_NAME_PREFIX = `turn-by-turn ${scopeUrl} `;
export const cacheName = CACHE_NAME_PREFIX + SITE_VERSION;
export const matchOptions = { ignoreVary: true };

export const isInScope = (url: string) => url.startsWith(scopeUrl);
export const isPagePath = (path: string) => path === '' || path.endsWith('/');
export const toUrl = (path: string) => scopeUrl + encodeURI(path);

/** Returns the site path of `url`. A page's `a`, `a/` and `a/index.html` all give `a/`. */
export function toSitePath(url: string) {
  const path = decodeURI(new URL(url).pathname.slice(new URL(scopeUrl).pathname.length));
  if (isImmutable(path)) return path;
  const lacksTrailingSlash = /(^|\/)([^/.]+|lessons\/[^/]+)$/.test(path);
  return lacksTrailingSlash ? `${path}/` : path.replace(/(?<=^|\/)index\.html$/, '');
}

export const readCachedResponse = (path: string) => caches.match(toUrl(path), { ...matchOptions, cacheName });

export async function writeResponse(path: string, response: Response) {
  // The copy has no `redirected` flag, with which a navigation would reject it.
  await (await caches.open(cacheName)).put(toUrl(path), new Response(response.body, response));
}

export async function fetchResource(path: string, cache?: RequestCache) {
  cache ??= isImmutable(path) ? 'default' : 'no-cache';
  const response = await fetch(toUrl(path), { cache, mode: 'same-origin', priority: 'low' });
  if (!response.ok) throw new Error(`Request for ${path} failed with status ${response.status}.`);
  return response;
}

export async function cacheResource(path: string, cacheMode?: RequestCache) {
  if (await readCachedResponse(path)) return;
  const response =
    (isImmutable(path) && (await caches.match(toUrl(path), matchOptions))) ||
    (await fetchResource(path, cacheMode));
  if (isPagePath(path)) await cacheSubresources(response);
  if (/^assets\/.*\.css$/.test(path)) {
    const references = (await response.clone().text()).matchAll(CSS_URL_REFERENCE);
    const names = new Set(references.map(([, name = '']) => name).filter((name) => !name.endsWith('.css')));
    await Promise.allSettled([...names].map((name) => cacheResource(`assets/${name}`)));
  }
  await writeResponse(path, response);
}

export async function cacheResources(paths: string[], onCached: (path: string) => void = () => {}) {
  await pLimit(FETCH_CONCURRENCY).map(paths, async (path) => {
    await cacheResource(path);
    onCached(path);
  });
}

/** Few requests at a time, which leaves bandwidth for the learner's navigation. */
const limitChunkRequests = pLimit(2);

/**
 * Caches the images of `page` and every chunk that it can load, because the next deployment removes those from the
 * host. Throws if a chunk is unavailable or belongs to another deployment.
 */
export async function cacheSubresources(page: Response) {
  const html = (await page.clone().text()).replace(/<script[^>]* noModule[^>]*>/gi, '');
  const listReferences = (pattern: RegExp) =>
    new Set(html.matchAll(pattern).map(([, path = '']) => decodeURI(path)));
  const chunks = listReferences(CHUNK_REFERENCE);
  // The iteration includes the chunks that it adds.
  for (const chunk of chunks) {
    const dependencies = CHUNK_GRAPH[chunk];
    if (!dependencies) throw new Error(`${chunk} is not part of deployment ${SITE_VERSION}.`);
    for (const dependency of dependencies) chunks.add(dependency);
  }
  await Promise.all([
    limitChunkRequests.map(chunks, (path) => cacheResource(path)),
    // A page with a missing asset is still readable.
    Promise.allSettled([...listReferences(ASSET_REFERENCE)].map((path) => cacheResource(path))),
  ]);
}

export const fetchManifest = async (): Promise<PrecacheManifest> =>
  (await fetchResource('offline.json')).json();

export async function precacheParts(
  parts: (keyof PrecacheManifest)[],
  reportProgress: (progress: PrecacheProgress) => void = () => {},
) {
  const manifest = await fetchManifest();
  const sizes: Record<string, number> = Object.assign({}, ...parts.map((part) => manifest[part]));
  const total = Object.values(sizes).reduce((sum, size) => sum + size, 1);
  let done = 0;
  await cacheResources([...Object.keys(sizes), 'offline.json'], (path) =>
    reportProgress({ done: (done += sizes[path] ?? 0), total }),
  );
  for (const part of parts) await writeResponse(getCompletionMarker(part), new Response());
  reportProgress({ done: total, total });
}
