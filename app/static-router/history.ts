// Substitutes for the functions that Next's `AppRouter` calls when the history or the router state changes.

/**
 * Next calls this just before it writes a history entry for other code, and on a restore from the back/forward cache.
 * It reloads the page on a traversal to an entry whose state lacks `__NA`, so this sets the flag after the write.
 */
export function restore() {
  queueMicrotask(() => history.replaceState({ ...history.state, __NA: true }, ''));
}

/** All history entries of one document render the same route, so a traversal changes no router state. */
export function traverse() {}

/** The site has no `next/link` to prefetch. */
export function pingVisibleLinks() {}
