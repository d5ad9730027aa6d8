import { layoutStrings } from '#lib/i18n/layout.ts';
import { getPageUrl } from '#lib/routes.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { getSiteMetadata } from '../providers/site-metadata.ts';

const MENU_ID = 'course-languages';

/** An imported stylesheet would be part of every course's pages. */
const STYLES = `
#${MENU_ID}{inset:3.4rem 0 auto;margin-inline:auto .5rem;padding:.4rem;max-height:80vh;border:1px solid var(--rule);border-radius:10px;background:var(--card)}
#${MENU_ID} a{display:block;padding:.5rem 1rem;border-radius:6px;color:var(--ink);text-decoration:none}
#${MENU_ID} a:is(:hover,[aria-current]){background:var(--well)}
[popovertarget=${MENU_ID}]{flex:none;padding-inline:.5rem;text-transform:uppercase}`;

/** Links to the page at `path` in each language, and lists its translations for search engines. */
export function LanguageMenu({
  path,
  translationLanguages,
}: {
  path: string;
  translationLanguages?: string[];
}) {
  const t = getServerTranslator(layoutStrings);
  const { locale, languages, origin = '' } = getSiteMetadata();
  const alternates = languages.filter(
    ({ language, isTranslation }) => !isTranslation || (translationLanguages?.includes(language) ?? true),
  );
  const originalUrl = origin + getPageUrl({ language: '' }, path);
  const isFallback = !alternates.some(({ language }) => language === locale.language);
  return (
    <>
      {alternates.map((alternate) => (
        <link
          key={alternate.language}
          rel="alternate"
          hrefLang={alternate.language}
          href={origin + getPageUrl(alternate, path)}
        />
      ))}
      <link rel="alternate" hrefLang="x-default" href={originalUrl} />
      {isFallback && <link rel="canonical" href={originalUrl} />}
      <style>{STYLES}</style>
      <button className="quiet" popoverTarget={MENU_ID}>
        <span className="visually-hidden">{t('language')}: </span>
        {locale.language}
      </button>
      <nav id={MENU_ID} popover="auto" aria-label={t('language')}>
        {languages.map(({ language, isTranslation, name }) => (
          <a
            key={language}
            href={getPageUrl({ language, isTranslation }, path)}
            lang={language}
            hrefLang={language}
            aria-current={language === locale.language || undefined}
          >
            {name}
          </a>
        ))}
      </nav>
    </>
  );
}
