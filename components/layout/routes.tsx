import { layoutStrings } from '#lib/i18n/layout.ts';
import { getLessonPath } from '#lib/routes.ts';
import type { Route } from '#lib/site-data.ts';
import { CompletionIndicator } from '../progress/marks.tsx';
import { getServerTranslator } from '../providers/server-translator.ts';
import { getServerPageUrl } from '../providers/site-metadata.ts';

export function CourseRoutes({ routes }: { routes: Route[] }) {
  const t = getServerTranslator(layoutStrings);
  if (routes.length === 0) return null;
  return (
    <section className="pair routes" aria-label={t('routes')}>
      {routes.map(({ title, summary, lessons, minutes }) => (
        <nav key={title} aria-label={title}>
          <h2>{title}</h2>
          <p className="muted">{summary}</p>
          <small>{t('extent', { n: lessons.length, minutes })}</small>
          <ol className="line">
            {lessons.map((lesson) => (
              <li key={lesson.slug}>
                <a href={getServerPageUrl(getLessonPath(lesson.slug))}>
                  <CompletionIndicator slug={lesson.slug} />
                  {lesson.title}
                </a>
              </li>
            ))}
          </ol>
        </nav>
      ))}
    </section>
  );
}
