'use client';

import { useEffect } from 'react';
import type { ServiceWorkerRequest } from '#workers/service-worker/protocol.ts';
import { withBasePath } from '#lib/routes.ts';

/** In an LMS, a service worker would serve the course to someone who has signed out. */
export const canWorkOffline = () =>
  !globalThis.lmsSession && !document.documentElement.dataset.preview && 'serviceWorker' in navigator;

export async function registerWorker() {
  await navigator.serviceWorker.register(withBasePath('/sw.js'));
  return navigator.serviceWorker.ready;
}

async function keepLoadedFiles() {
  // Lists the files only when the worker is active, so that none is fetched between the two.
  const { active } = await registerWorker();
  const loadedUrls = performance.getEntriesByType('resource').map(({ name }) => name);
  active?.postMessage({
    keep: [location.href, location.origin + withBasePath('/icon.svg'), ...loadedUrls],
  } satisfies ServiceWorkerRequest);
}

/** Registers the service worker, and sends each new worker the URLs that the page has fetched. */
export function OfflineWorker() {
  useEffect(() => {
    if (!canWorkOffline()) return;
    function syncWorker() {
      const isPrerendering = 'prerendering' in document && document.prerendering;
      // If registration fails, the course still works online.
      if (document.readyState === 'complete' && !isPrerendering) keepLoadedFiles().catch(() => {});
    }
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener('load', syncWorker, options);
    document.addEventListener('prerenderingchange', syncWorker, options);
    navigator.serviceWorker.addEventListener('controllerchange', syncWorker, options);
    syncWorker();
    return () => controller.abort();
  }, []);
  return null;
}
