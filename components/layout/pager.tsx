import { layoutStrings } from '#lib/i18n/layout.ts';
import { routeStrings } from '#lib/i18n/route.ts';
import { getLessonPath } from '#lib/routes.ts';
import type { LessonPage } from '#lib/site-data.ts';
import { RouteReturnLink } from '../progress/route-choice.tsx';
import { getServerTranslator } from '../providers/server-translator.ts';
import { getServerPageUrl } from '../providers/site-metadata.ts';
import { WHOLE_COURSE } from './route-bar.tsx';

function PagerLinks({ previous, next }: Pick<LessonPage, 'previous' | 'next'>) {
  const t = getServerTranslator(layoutStrings);
  return (
    <>
      {previous && (
        <a rel="prev" href={getServerPageUrl(getLessonPath(previous.slug))}>
          <small>{t('previous')}</small> {previous.title}
        </a>
      )}
      {next && (
        <a rel="next" href={getServerPageUrl(getLessonPath(next.slug))}>
          <small>{t('next')}</small> {next.title}
        </a>
      )}
    </>
  );
}

/** Has the links of the whole course and of each route. CSS shows one set. */
export function Pager({ page: { previous, next, routes } }: { page: LessonPage }) {
  return (
    <nav className="pager" aria-label={getServerTranslator(layoutStrings)('pager')}>
      <div data-routes={WHOLE_COURSE}>
        <PagerLinks previous={previous} next={next} />
      </div>
      {routes.map(({ id, title, firstSlug, position }) => (
        <div key={id} data-routes={id}>
          {position ? (
            <PagerLinks previous={position.previous} next={position.next} />
          ) : (
            <RouteReturnLink firstSlug={firstSlug}>
              <small>{getServerTranslator(routeStrings)('return')}</small> {title}
            </RouteReturnLink>
          )}
        </div>
      ))}
    </nav>
  );
}
