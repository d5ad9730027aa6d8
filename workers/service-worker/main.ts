/** The service worker's routes and events. Each deployment has its own cache, which is filled before it takes over. */
import { RangeRequestsPlugin } from 'workbox-range-requests';
import { registerRoute, setCatchHandler } from 'workbox-routing';
import { CacheFirst, NetworkFirst, type Strategy } from 'workbox-strategies';
import { isImmutable, OFFLINE_PAGE_PATH } from '#lib/routes.ts';
import { deleteUnusedCaches, migrateCaches, retireCaches } from './deployments.ts';
import type { ServiceWorkerRequest, PrecacheProgress } from './protocol.ts';
import {
  cacheName,
  cacheResource,
  cacheSubresources,
  fetchResource,
  isInScope,
  isPagePath,
  matchOptions,
  precacheParts,
  readCachedResponse,
  toSitePath,
  toUrl,
  writeResponse,
} from './site-cache.ts';

/** The site path of each language's home page. The default language's is empty. */
declare const HOME_PATHS: string[];

declare const self: ServiceWorkerGlobalScope;

type WorkboxPlugin = Strategy['plugins'][number];

/** After this timeout, a cached page is served instead. */
const NETWORK_TIMEOUT_SECONDS = 4;

const getHomePath = (url: string) =>
  HOME_PATHS.find((path) => path && toSitePath(url).startsWith(path)) ?? '';
const getOfflinePagePath = (homePath: string) => homePath + OFFLINE_PAGE_PATH.slice(1);

/** The offline pages are readable without their scripts, so installation does not wait for those. */
const cacheOfflinePages = () =>
  Promise.all(
    HOME_PATHS.map(getOfflinePagePath).map(async (path) => writeResponse(path, await fetchResource(path))),
  );

async function getOfflinePage(request: Request) {
  if (request.mode !== 'navigate') return undefined;
  const page = await readCachedResponse(getOfflinePagePath(getHomePath(request.url)));
  return page && new Response(page.body, { status: 503, headers: page.headers });
}

/** Caches what a page loaded before this worker controlled it, the offline page's code and the home page. */
async function keepLoadedFiles(urls: string[]) {
  const siteUrls = urls.filter(isInScope);
  const homePath = getHomePath(siteUrls[0] ?? toUrl(''));
  const paths = new Set([...siteUrls.map(toSitePath), homePath]);
  await Promise.allSettled([
    deleteUnusedCaches(),
    readCachedResponse(getOfflinePagePath(homePath)).then((page) => page && cacheSubresources(page)),
    // Assets come from the HTTP cache only, because the page may have loaded just a range of a video.
    ...[...paths].map((path) =>
      cacheResource(path, path.startsWith('assets/') ? 'only-if-cached' : undefined),
    ),
  ]);
}

const cacheKeyPlugin: WorkboxPlugin = {
  // RangeRequestsPlugin reads the Range header from the cache key.
  cacheKeyWillBeUsed: async ({ request: { url, headers } }) =>
    new Request(toUrl(toSitePath(url)), { headers }),
};

const retiredCachePlugin: WorkboxPlugin = {
  cachedResponseWillBeUsed: async ({ request, cachedResponse }) =>
    cachedResponse ?? caches.match(request, matchOptions),
};

const mutableFilePlugin: WorkboxPlugin = {
  async cacheWillUpdate({ request, response }) {
    if (response.status !== 200) return null;
    const path = toSitePath(request.url);
    // A newer data file may name files that this cache lacks. The next worker's migration replaces it.
    if (!isPagePath(path)) return (await readCachedResponse(path)) ? null : response;
    return cacheSubresources(response).then(
      () => response,
      () => null,
    );
  },
  // Workbox does not call fetchDidSucceed for a preloaded navigation.
  handlerWillRespond: async ({ request, response }) =>
    // Firefox resolves a failed preload with an error response (status 0), instead of rejecting it.
    response.type !== 'error' && response.status < 500
      ? response
      : ((await readCachedResponse(toSitePath(request.url))) ?? (await getOfflinePage(request)) ?? response),
};

registerRoute(
  ({ url }) => isInScope(url.href) && isImmutable(toSitePath(url.href)),
  new CacheFirst({
    cacheName,
    matchOptions,
    plugins: [cacheKeyPlugin, retiredCachePlugin, new RangeRequestsPlugin()],
  }),
);
registerRoute(
  ({ url }) => isInScope(url.href),
  new NetworkFirst({
    cacheName,
    matchOptions,
    plugins: [cacheKeyPlugin, mutableFilePlugin],
    networkTimeoutSeconds: NETWORK_TIMEOUT_SECONDS,
  }),
);
setCatchHandler(async ({ request }) => (await getOfflinePage(request)) ?? Response.error());

self.addEventListener('install', (event) =>
  event.waitUntil(
    cacheOfflinePages()
      .then(migrateCaches)
      .then(() => self.skipWaiting()),
  ),
);
self.addEventListener('activate', (event) =>
  event.waitUntil(
    // With navigation preload, a page's request does not wait for the worker to start.
    Promise.all([retireCaches(), self.registration.navigationPreload.enable(), self.clients.claim()]),
  ),
);
self.addEventListener('message', (event) => {
  const reportProgress = (progress: PrecacheProgress) => event.ports[0]?.postMessage(progress);
  const data: ServiceWorkerRequest = event.data;
  const task = 'save' in data ? precacheParts(data.save, reportProgress) : keepLoadedFiles(data.keep);
  event.waitUntil(task.catch(() => reportProgress({ failed: true })));
});
