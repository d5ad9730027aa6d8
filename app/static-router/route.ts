// Substitutes for the parts of Next's `AppRouter` that describe the current route.
import type { FlightRouterState } from 'next/dist/shared/lib/app-router-types.js';

/** Returns the value of `useParams()`. The app has no catch-all or parallel routes. */
export function getSelectedParams([segment, { children }]: FlightRouterState): Record<string, string> {
  return {
    ...(Array.isArray(segment) && { [segment[0]]: segment[1] }),
    ...(children && getSelectedParams(children)),
  };
}

/** Next only exposes the source page on `window.next`, for debugging. */
export const extractSourcePageFromFlightRouterState = () => undefined;

/** A screen reader announces each new document itself. */
export const AppRouterAnnouncer = () => null;
