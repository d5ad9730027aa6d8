import type { Metadata } from 'next';
import { Page } from '#components/layout/page.tsx';
import { SavedLessons } from '#components/offline/saved-lessons.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { getServerPageUrl } from '#components/providers/site-metadata.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { getLanguagePath, getLessonPath } from '#lib/routes.ts';
import { readSiteData, selectLanguage, type RouteProps } from '../../read-site-data.ts';

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  await selectLanguage(params);
  return { title: getServerTranslator(layoutStrings)('notSaved'), robots: 'noindex' };
}

/** The service worker serves this page at the URL of one that is neither reachable nor cached. */
export default async function Offline({ params }: RouteProps) {
  await selectLanguage(params);
  const t = getServerTranslator(layoutStrings);
  const { locale } = readSiteData('siteMetadata');
  const lessons = readSiteData('outline')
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
