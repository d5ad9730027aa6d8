import type { Metadata } from 'next';
import { Fragment } from 'react';
import { Page } from '#components/layout/page.tsx';
import { getServerTranslator } from '#components/providers/server-translator.ts';
import { InlineCodeText } from '#components/ui/inline-code-text.tsx';
import { readPageData } from '#components/providers/site-metadata.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';

export function generateMetadata(): Metadata {
  const t = getServerTranslator(layoutStrings);
  return { title: t('glossary'), description: t('glossaryLead') };
}

export default function Glossary() {
  const t = getServerTranslator(layoutStrings);
  return (
    <Page path="/glossary/">
      <article className="prose narrow glossary" data-search-body="">
        <h1>{t('glossary')}</h1>
        <p className="lead">{t('glossaryLead')}</p>
        {readPageData('outline').glossary.map(({ id, term, meaning }) => (
          <Fragment key={id}>
            <h2 id={id}>{term}</h2>
            <p>
              <InlineCodeText text={meaning} />
            </p>
          </Fragment>
        ))}
      </article>
    </Page>
  );
}
