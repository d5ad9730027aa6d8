import type { Module, Route } from '#lib/site-data.ts';
import { getLessonPath } from '#lib/routes.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { CompletionIndicator } from '../progress/marks.tsx';
import { getServerTranslator } from '../providers/server-translator.ts';
import { getServerPageUrl } from '../providers/site-metadata.ts';
import { RouteMarker } from './routes.tsx';

/** Lists every module and its lessons, each with the markers of the routes that contain it. */
export function CourseOutline({ modules, routes }: { modules: Module[]; routes: Route[] }) {
  const t = getServerTranslator(layoutStrings);
  const titled = modules.filter(({ title }) => title);
  const slugsByRoute = routes.map(({ lessons }) => new Set(lessons.map(({ slug }) => slug)));
  return (
    <div className="outline">
      {modules.map((module, index) => (
        <section key={index}>
          {module.title && (
            <div>
              <p className="label">{t('module', { n: titled.indexOf(module) + 1 })}</p>
              {module.parentTitles && <p className="muted">{module.parentTitles.join(' › ')}</p>}
              <h2>{module.title}</h2>
              <p className="muted">{module.summary}</p>
            </div>
          )}
          <ol className="line">
            {module.lessons.map(({ slug, title, summary, minutes, draft }) => (
              <li key={slug}>
                <a href={getServerPageUrl(getLessonPath(slug))}>
                  <CompletionIndicator slug={slug} />
                  <b>{title}</b>
                </a>{' '}
                <small>{t('minutes', { n: minutes })}</small>{' '}
                {routes.map(
                  ({ id, title: routeTitle }, routeIndex) =>
                    slugsByRoute[routeIndex]?.has(slug) && (
                      <RouteMarker key={id} index={routeIndex} label={routeTitle} />
                    ),
                )}
                {draft && <span className="badge">{t('draft')}</span>}
                <p>{summary}</p>
              </li>
            ))}
          </ol>
        </section>
      ))}
    </div>
  );
}
