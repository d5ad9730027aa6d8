import { ROUTE_PARAMETER } from '#lib/routes.ts';

/** Runs before the first paint, so that CSS shows the navigation of the linked or saved route without a layout shift. */
function applyRoute(storageKey: string, parameter: string, routeIds: string[]) {
  const linkedId = new URLSearchParams(location.search).get(parameter);
  try {
    document.documentElement.dataset.route =
      ['', ...routeIds].find((id) => id === linkedId) ??
      JSON.parse(localStorage.getItem(storageKey) ?? '').value.id;
  } catch {
    // Without a readable record, the whole course applies.
  }
}

export const createRouteInlineScript = (storageKey: string, routeIds: string[]) =>
  `(${applyRoute})(...${JSON.stringify([storageKey, ROUTE_PARAMETER, routeIds])})`;
