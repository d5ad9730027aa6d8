import type { Metadata } from 'next';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { getServerPageUrl, getSiteMetadata } from '#components/providers/site-metadata.ts';
import { getPageUrl, NOT_FOUND_PATH } from '#lib/routes.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  return { title: getServerTranslator(layoutStrings)('notFound'), robots: 'noindex' };
}

/** A static host may send the default language's page for every path. This opens that of the path's translation. */
function redirectToTranslation(homeUrls: string[], fileName: string) {
  const homeUrl = homeUrls.find((url) => location.pathname.startsWith(url));
  if (homeUrl && location.pathname !== homeUrl + fileName) location.replace(homeUrl + fileName);
}

/** Published as `404.html`. A `not-found.tsx` would be included in every other page's payload. */
export default function NotFound() {
  const t = getServerTranslator(layoutStrings);
  const { locale, languages } = getSiteMetadata();
  const homeUrls = languages.slice(1).map((language) => getPageUrl(language, '/'));
  const source = `(${redirectToTranslation})(...${JSON.stringify([homeUrls, NOT_FOUND_PATH.slice(1)])})`;
  return (
    <Page path="/">
      {!locale.isTranslation && homeUrls.length > 0 && (
        <script dangerouslySetInnerHTML={{ __html: source }} />
      )}
      <div className="prose narrow">
        <h1>{t('notFound')}</h1>
        <p className="lead">{t('notFoundLead')}</p>
        <a className="button primary" href={getServerPageUrl('/')}>
          {t('outline')}
        </a>
      </div>
    </Page>
  );
}
