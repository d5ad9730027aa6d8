import type { Metadata } from 'next';
import { LessonBody } from '#components/lesson/body.tsx';
import { DoneBox, NextLesson } from '#components/progress/marks.tsx';
import { LessonProvider } from '#components/providers/progress-provider.tsx';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { ShareTags } from '#components/layout/share-tags.tsx';
import { Sidebar } from '#components/layout/sidebar.tsx';
import { getLessonPath } from '#lib/routes.ts';
import { getServerPageUrl, getSiteMetadata, readPageData } from '#components/providers/site-metadata.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  const page = readPageData('lesson');
  return { title: page.title, ...(page.summary && { description: page.summary }) };
}

export default function Lesson() {
  const page = readPageData('lesson');
  const t = getServerTranslator(layoutStrings);
  const { slug, title, previous, next } = page;
  const { locale, languages } = getSiteMetadata();
  const original = page.isFallback ? languages[0] : undefined;
  return (
    <Page
      path={getLessonPath(slug)}
      translationLanguages={page.translationLanguages}
      sidebar={<Sidebar page={page} />}
    >
      <ShareTags
        path={getLessonPath(slug)}
        title={title}
        description={page.summary}
        isFallback={page.isFallback}
      />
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
        <DoneBox />
        <nav className="pager" aria-label={t('pager')}>
          {previous && (
            <a rel="prev" href={getServerPageUrl(getLessonPath(previous.slug))}>
              <small>{t('previous')}</small> {previous.title}
            </a>
          )}
          {next && (
            <NextLesson slug={next.slug}>
              <small>{t('next')}</small> {next.title}
            </NextLesson>
          )}
        </nav>
        {page.editUrl && (
          <p className="page-footer">
            <a href={page.editUrl}>{t('editPage')}</a>
          </p>
        )}
      </LessonProvider>
    </Page>
  );
}
