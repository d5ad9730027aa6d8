export const PRECACHE_PARTS = ['core', 'python'] as const;

/** Returns the cache key, relative to the site, that marks `part` as completely saved. */
export const getCompletionMarker = (part: keyof PrecacheManifest) => `offline.json/${part}`;

/**
 * The content of `offline.json`: each file's size by site-relative path. Installed older workers read it, so it is
 * public.
 */
export type PrecacheManifest = Record<(typeof PRECACHE_PARTS)[number], Record<string, number>>;

/** A message from a page. `keep` starts with the page's URL. If it has a port, the worker posts a `PrecacheProgress` to it after each file. */
export type ServiceWorkerRequest = { keep: string[] } | { save: (keyof PrecacheManifest)[] };

export type PrecacheProgress = { done: number; total: number } | { failed: true };
