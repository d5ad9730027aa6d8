import type { Metadata } from 'next';
import { LessonBody } from '#components/lesson/body.tsx';
import { AutomaticCompletion, DoneBox } from '#components/progress/marks.tsx';
import { LessonProvider } from '#components/providers/progress-provider.tsx';
import { RouteMilestone } from '#components/layout/milestone.tsx';
import { Pager } from '#components/layout/pager.tsx';
import { OffRouteNotices, RouteMenu, RouteVisibility, WHOLE_COURSE } from '#components/layout/route-bar.tsx';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { ShareTags } from '#components/layout/share-tags.tsx';
import { Sidebar } from '#components/layout/sidebar.tsx';
import { getLessonPath } from '#lib/routes.ts';
import { getSiteMetadata, readPageData } from '#components/providers/site-metadata.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  const page = readPageData('lesson');
  return { title: page.title, ...(page.summary && { description: page.summary }) };
}

export default function Lesson() {
  const page = readPageData('lesson');
  const t = getServerTranslator(layoutStrings);
  const { slug, title, routes } = page;
  const { locale, languages } = getSiteMetadata();
  const original = page.isFallback ? languages[0] : undefined;
  // A milestone has a checkbox of its own.
  const checkboxRouteIds = routes.filter(({ position }) => !position?.milestone).map(({ id }) => id);
  return (
    <>
      <RouteVisibility routes={routes} slug={slug} />
      <ShareTags
        path={getLessonPath(slug)}
        title={title}
        description={page.summary}
        isFallback={page.isFallback}
      />
      <Page
        path={getLessonPath(slug)}
        translationLanguages={page.translationLanguages}
        sidebar={<Sidebar page={page} />}
      >
        <RouteMenu routes={routes} />
        <OffRouteNotices routes={routes} />
        <LessonProvider slug={slug}>
          <article
            className="prose"
            data-search-body=""
            {...(original && { lang: original.language, dir: original.direction })}
          >
            <p
              className="label lesson-metadata"
              data-search-ignore=""
              {...(original && { lang: locale.language, dir: 'auto' })}
            >
              {[
                page.draft && t('draft'),
                page.module,
                t('minutes', { n: page.minutes }),
                page.date,
                original && t('notTranslated'),
              ]
                .filter(Boolean)
                .join(' · ')}
            </p>
            <h1 id={page.anchor}>{title}</h1>
            {page.hasLead && <p className="lead">{page.summary}</p>}
            <LessonBody page={page} />
          </article>
          <AutomaticCompletion tasks={page.tasks} />
          <div
            className="completion needs-script"
            data-routes={[WHOLE_COURSE, ...checkboxRouteIds].join(' ')}
          >
            <DoneBox label={t('markDone')} />
            {page.tasks.length > 0 && <small>{t('automaticCompletion')}</small>}
          </div>
          {routes.map((route) => (
            <RouteMilestone key={route.id} route={route} />
          ))}
          <Pager page={page} />
          {page.editUrl && (
            <p className="page-footer">
              <a href={page.editUrl}>{t('editPage')}</a>
            </p>
          )}
        </LessonProvider>
      </Page>
    </>
  );
}
