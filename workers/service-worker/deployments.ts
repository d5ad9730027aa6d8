/** Migrates the caches of earlier deployments, and retains their code while a tab can still load it. */
import { isImmutable } from '#lib/routes.ts';
import { getCompletionMarker, PRECACHE_PARTS } from './protocol.ts';
import {
  CACHE_NAME_PREFIX,
  cacheName,
  cacheResources,
  fetchManifest,
  precacheParts,
  toSitePath,
  toUrl,
} from './site-cache.ts';

declare const self: ServiceWorkerGlobalScope;

/** The key under which a retired cache lists the ids of the tabs that were open when it was replaced. */
const CLIENT_IDS_URL = toUrl('offline.json/clients');

const listOtherCaches = async () =>
  (await caches.keys()).filter((name) => name.startsWith(CACHE_NAME_PREFIX) && name !== cacheName);
const listClientIds = async () =>
  (await self.clients.matchAll({ includeUncontrolled: true })).map(({ id }) => id);

/** Caches this deployment's version of every file in the other caches. If it fails, the previous worker stays active. */
export async function migrateCaches() {
  // After a rollback, this deployment's cache is a retired one.
  await (await caches.open(cacheName)).delete(CLIENT_IDS_URL);
  const requests = await Promise.all(
    (await listOtherCaches()).map(async (name) => (await caches.open(name)).keys()),
  );
  const cachedUrls = new Set(requests.flat().map(({ url }) => url));
  if (cachedUrls.size === 0) return;
  const parts = PRECACHE_PARTS.filter((part) => cachedUrls.has(toUrl(getCompletionMarker(part))));
  if (parts.length > 0) await precacheParts(parts);
  const { core, python } = await fetchManifest();
  const paths = [...Object.keys({ ...core, ...python }), 'offline.json'];
  await cacheResources(paths.filter((path) => cachedUrls.has(toUrl(path))));
}

/** Reduces each other cache to its content-addressed files, and records the tabs that may need them. */
export async function retireCaches() {
  for (const name of await listOtherCaches()) {
    const cache = await caches.open(name);
    if (await cache.match(CLIENT_IDS_URL)) continue;
    const mutableRequests = (await cache.keys()).filter(({ url }) => !isImmutable(toSitePath(url)));
    await Promise.all(mutableRequests.map((request) => cache.delete(request)));
    await cache.put(CLIENT_IDS_URL, Response.json(await listClientIds()));
  }
}

/** Deletes each retired cache whose tabs have all closed or navigated. */
export async function deleteUnusedCaches() {
  const openIds = await listClientIds();
  for (const name of await listOtherCaches()) {
    const ids: string[] | undefined = await (await caches.match(CLIENT_IDS_URL, { cacheName: name }))?.json();
    if (ids && !ids.some((id) => openIds.includes(id))) await caches.delete(name);
  }
}
