'use client';

import { useEffect, type ReactNode } from 'react';
import { getLessonPath, ROUTE_PARAMETER, withBasePath } from '#lib/routes.ts';
import { getStoragePrefix } from '#lib/progress/browser-store.ts';
import { ROUTE_KEY } from '#lib/progress/records.ts';
import { useCourse, usePageUrl } from '../providers/course-provider.tsx';
import { useValueAt } from '../providers/progress-provider.tsx';
import { createRouteInlineScript } from './route-pre-hydration.ts';

interface RouteChoiceProps {
  routeIds: string[];
  /** The current lesson, and the routes that contain it. */
  lesson?: { slug: string; routeIds: string[] };
}

/** Keeps the root's `data-route` equal to the chosen route, and saves a choice that the URL makes. */
export function RouteChoice({ routeIds, lesson }: RouteChoiceProps) {
  const { id: courseId, store } = useCourse();
  useEffect(
    () =>
      store.runWhenReady(() => {
        function saveChoice() {
          const url = new URL(location.href);
          const linkedId = ['', ...routeIds].find((id) => id === url.searchParams.get(ROUTE_PARAMETER));
          const saved = store.getLatest(ROUTE_KEY)?.value;
          const id = linkedId ?? saved?.id ?? '';
          if (lesson?.routeIds.includes(id)) store.save(ROUTE_KEY, { id, lastSlug: lesson.slug });
          else if (linkedId !== undefined && id !== saved?.id) store.save(ROUTE_KEY, { id });
          if (linkedId === undefined) return;
          // Otherwise a reload would undo a later choice, and a copied step link would change its recipient's route.
          url.searchParams.delete(ROUTE_PARAMETER);
          history.replaceState(history.state, '', url);
        }
        const applyChoice = () =>
          void (document.documentElement.dataset.route = store.get(ROUTE_KEY)?.value.id ?? '');
        if (Reflect.get(document, 'prerendering'))
          document.addEventListener('prerenderingchange', saveChoice);
        else saveChoice();
        applyChoice();
        return store.subscribe(applyChoice, ROUTE_KEY);
      }),
    [store, routeIds, lesson],
  );
  // Hydration keeps the server's text, so the client bundle can omit it.
  const source =
    typeof window === 'undefined'
      ? createRouteInlineScript(getStoragePrefix(courseId, withBasePath('/')) + ROUTE_KEY, routeIds)
      : '';
  return <script dangerouslySetInnerHTML={{ __html: source }} suppressHydrationWarning />;
}

/** Links to the lesson of the chosen route that was opened last, or else to `firstSlug`. */
export function RouteReturnLink({ firstSlug, children }: { firstSlug: string; children: ReactNode }) {
  const [choice] = useValueAt(ROUTE_KEY);
  return <a href={usePageUrl()(getLessonPath(choice?.lastSlug ?? firstSlug))}>{children}</a>;
}
