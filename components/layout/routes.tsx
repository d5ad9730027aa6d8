import { formatExtent } from '#lib/i18n/duration.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import type { Route } from '#lib/site-data.ts';
import { RouteStart } from '../progress/continue.tsx';
import { getServerTranslator } from '../providers/server-translator.ts';

/** The letter that identifies the route at `index` in its card and in the outline. Without `label`, it is decorative. */
export function RouteMarker({ index, label }: { index: number; label?: string }) {
  return (
    <span className="route-marker" {...(label ? { role: 'img', title: label } : { 'aria-hidden': true })}>
      {(index + 10).toString(36).toUpperCase()}
    </span>
  );
}

export function CourseRoutes({ routes }: { routes: Route[] }) {
  const t = getServerTranslator(layoutStrings);
  if (routes.length === 0) return null;
  return (
    <section className="pair routes" aria-label={t('routes')}>
      {routes.map(({ id, title, summary, lessons, minutes, firstSitting }, index) => (
        <article key={id} aria-label={title}>
          <h2>
            <RouteMarker index={index} /> {title}
          </h2>
          {summary && <p>{summary}</p>}
          <div className="muted">
            <p>{formatExtent(t, 'extent', lessons.length, minutes)}</p>
            {firstSitting && (
              <p>{t('firstSitting', { n: firstSitting.lessonCount, minutes: firstSitting.minutes })}</p>
            )}
          </div>
          <RouteStart route={{ id, lessons }} />
        </article>
      ))}
    </section>
  );
}
