// Substitutes for Next's construction of the router state, which also fills the caches that only navigation reads.
import type { InitialRSCPayload } from 'next/dist/shared/lib/app-router-types.js';
import { transportNodeToFlightRouterState } from 'next/dist/shared/lib/rsc-transport.js';
import type { ReactNode } from 'react';

type TransportNode = Parameters<typeof transportNodeToFlightRouterState>[0];

/** The fields of a render tree that Next's `AppRouter` and `LayoutRouter` read. */
interface RenderTree {
  data: { rsc: ReactNode; prefetchRsc: null; scrollRef: null };
  slots: Map<string, RenderTree>;
}

const createRenderTree = (rsc: ReactNode, children: TransportNode['c']): RenderTree => ({
  data: { rsc, prefetchRsc: null, scrollRef: null },
  slots: new Map([...(children ?? [])].map(([key, child]) => [key, createRenderTree(child.d?.r, child.c)])),
});

export function createInitialRouterState({ initialRSCPayload }: { initialRSCPayload: InitialRSCPayload }) {
  const { t: rootNode, h: head } = initialRSCPayload.t;
  const renderedSearch = initialRSCPayload.q;
  return {
    tree: transportNodeToFlightRouterState(rootNode, renderedSearch),
    root: {
      tree: createRenderTree(rootNode.d?.r, rootNode.c),
      // Next derives the head's React key from `varyPath`.
      head: { ...createRenderTree(head.r, undefined), varyPath: { value: 'head', parent: null } },
    },
    pushRef: { pendingPush: false, mpaNavigation: false, preserveCustomHistoryState: true },
    scrollRef: { scrollRef: null, forceScroll: false, onlyHashChange: false, hashFragment: null },
    // Next writes this to the history entry during hydration, and the hash can change before that.
    get canonicalUrl() {
      return location.pathname + location.search + location.hash;
    },
    renderedSearch,
    nextUrl: null,
    previousNextUrl: null,
  };
}

/** Only a client-side navigation defers a segment. */
export const isDeferredRsc = () => false;
