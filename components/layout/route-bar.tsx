import { routeStrings } from '#lib/i18n/route.ts';
import { getRouteQuery } from '#lib/routes.ts';
import type { PageRoute } from '#lib/site-data.ts';
import { RouteChoice, RouteReturnLink } from '../progress/route-choice.tsx';
import { getServerTranslator } from '../providers/server-translator.ts';

/** Stands for the whole course in `data-routes`, which lists the routes on which an element is shown. No slug equals it. */
export const WHOLE_COURSE = '*';

type RouteName = Pick<PageRoute, 'id' | 'title' | 'position'>;

/** Shows only the elements for the root's `data-route`. It must precede them. Ids are slugs, so they need no escaping. */
export function RouteVisibility({ routes, slug }: { routes: RouteName[]; slug?: string }) {
  if (routes.length === 0) return null;
  const routeIds = routes.map(({ id }) => id);
  const getRootSelector = (id: string) => `[data-route="${id}"]`;
  const getHiddenSelector = (id: string) => `[data-routes]:not([data-routes~="${id}"])`;
  const selectors = [
    `:root:not(${routeIds.map(getRootSelector).join()}) ${getHiddenSelector(WHOLE_COURSE)}`,
    ...routeIds.map((id) => `${getRootSelector(id)} ${getHiddenSelector(id)}`),
  ];
  const lessonRouteIds = routes.filter(({ position }) => position).map(({ id }) => id);
  return (
    <>
      <style dangerouslySetInnerHTML={{ __html: `${selectors.join()}{display:none!important}` }} />
      <RouteChoice routeIds={routeIds} lesson={slug ? { slug, routeIds: lessonRouteIds } : undefined} />
    </>
  );
}

/** Names the chosen route, and opens a list of links that choose another. */
export function RouteMenu({ routes }: { routes: RouteName[] }) {
  const t = getServerTranslator(routeStrings);
  if (routes.length === 0) return null;
  const choices: RouteName[] = [{ id: '', title: t('wholeCourse') }, ...routes];
  return (
    <details className="route-menu needs-script">
      <summary>
        {choices.map(({ id, title, position }) => (
          <span key={id} data-routes={id || WHOLE_COURSE}>
            {t('label')} <b>{title}</b>
            {position && ` · ${t('position', { n: position.index + 1, total: position.lessonCount })}`}
          </span>
        ))}
      </summary>
      <nav aria-label={t('change')}>
        {choices.map(({ id, title }) => (
          <a key={id} href={getRouteQuery(id)}>
            {title} <small data-routes={id || WHOLE_COURSE}>{t('current')}</small>
          </a>
        ))}
      </nav>
    </details>
  );
}

/** Tells a reader that the lesson is not on their route. */
export function OffRouteNotices({ routes }: { routes: PageRoute[] }) {
  const t = getServerTranslator(routeStrings);
  return routes
    .filter(({ position }) => !position)
    .map(({ id, firstSlug }) => (
      <p key={id} className="off-route" data-routes={id}>
        {t('offRoute')} <RouteReturnLink firstSlug={firstSlug}>{t('return')}</RouteReturnLink>
      </p>
    ));
}
