import type { ReactNode } from 'react';
import type { WidgetData } from '#lib/widget-data.ts';

/** Runs before the section's content is parsed, so that nothing shifts and a link to an anchor in it expands it again. */
function collapseOnOtherRoutes(routeIds: string[]) {
  const { route } = document.documentElement.dataset;
  if (route && !routeIds.includes(route)) document.currentScript?.parentElement?.removeAttribute('open');
}

/** A part of a lesson that is collapsed for a reader whose route is not in `routeIds`. */
export function RouteSection({
  routeIds,
  title,
  children,
}: WidgetData['RouteSection'] & { children: ReactNode }) {
  return (
    <details className="route-section prose wide" open suppressHydrationWarning>
      <summary>{title}</summary>
      <script
        dangerouslySetInnerHTML={{ __html: `(${collapseOnOtherRoutes})(${JSON.stringify(routeIds)})` }}
      />
      {children}
    </details>
  );
}
