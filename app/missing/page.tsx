import type { Metadata } from 'next';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { withBasePath } from '#lib/routes.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  return { title: getServerTranslator(layoutStrings)('notFound'), robots: 'noindex' };
}

/** Published as `404.html`. A `not-found.tsx` would be included in every other page's payload. */
export default function NotFound() {
  const t = getServerTranslator(layoutStrings);
  return (
    <Page path="/">
      <div className="prose narrow">
        <h1>{t('notFound')}</h1>
        <p className="lead">{t('notFoundLead')}</p>
        <a className="button primary" href={withBasePath('/')}>
          {t('outline')}
        </a>
      </div>
    </Page>
  );
}
