import { useEffect, useState } from 'react';
import { withBasePath } from '#lib/routes.ts';
import { canWorkOffline } from './offline-worker.tsx';

/** Returns those of the site paths `paths` that are cached. It reads the cache again when `revision` changes. */
export function useCachedPaths(paths: string[], revision?: unknown) {
  const [cachedPaths, setCachedPaths] = useState<string[]>();
  const serializedPaths = JSON.stringify(paths);
  useEffect(() => {
    if (!canWorkOffline()) return;
    const candidates: string[] = JSON.parse(serializedPaths);
    const controller = new AbortController();
    const { signal } = controller;
    async function readCache() {
      const responses = await Promise.all(
        // If storage is blocked, nothing is cached.
        candidates.map((path) => caches.match(withBasePath(path), { ignoreVary: true }).catch(() => {})),
      );
      if (!signal.aborted) setCachedPaths(candidates.filter((_, index) => responses[index]));
    }
    // Another tab or a new deployment may have changed the cache.
    document.addEventListener('visibilitychange', readCache, { signal });
    navigator.serviceWorker.addEventListener('controllerchange', readCache, { signal });
    void readCache();
    return () => controller.abort();
  }, [serializedPaths, revision]);
  return cachedPaths;
}
