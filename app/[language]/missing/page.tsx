import type { Metadata } from 'next';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { withBasePath } from '#lib/routes.ts';
import { selectLanguage, type RouteProps } from '../../read-site-data.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export async function generateMetadata({ params }: RouteProps): Promise<Metadata> {
  await selectLanguage(params);
  return { title: getServerTranslator(layoutStrings)('notFound'), robots: 'noindex' };
}

/** Published as `404.html`. A `not-found.tsx` would be included in every other page's payload. */
export default async function NotFound({ params }: RouteProps) {
  await selectLanguage(params);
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
