import type { Metadata } from 'next';
import { Page } from '#components/layout/page.tsx';
import { SavedLessons } from '#components/offline/saved-lessons.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { getLanguagePath, getLessonPath } from '#lib/routes.ts';
import { getServerPageUrl, getSiteMetadata, readPageData } from '#components/providers/site-metadata.ts';

export function generateMetadata(): Metadata {
  return { title: getServerTranslator(layoutStrings)('notSaved'), robots: 'noindex' };
}

/** The service worker serves this page at the URL of one that is neither reachable nor cached. */
export default function Offline() {
  const t = getServerTranslator(layoutStrings);
  const { locale } = getSiteMetadata();
  const lessons = readPageData('outline')
    .modules.flatMap((module) => module.lessons)
    .map(({ slug, title }) => ({ path: getLanguagePath(locale, getLessonPath(slug)), title }));
  return (
    <Page path="/">
      <div className="prose narrow">
        <h1>{t('notSaved')}</h1>
        <p className="lead">{t('offline')}</p>
        <div className="actions">
          <a className="button primary" href={getServerPageUrl('/')}>
            {t('outline')}
          </a>
          {/* An empty href is the requested URL. */}
          <a className="button" href="">
            {t('retry')}
          </a>
        </div>
        <SavedLessons heading={t('savedLessons')} lessons={lessons} />
      </div>
    </Page>
  );
}
