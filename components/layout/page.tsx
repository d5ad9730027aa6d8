import type { ReactNode } from 'react';
import { PLAYGROUND_PATH, withBasePath } from '#lib/routes.ts';
import { layoutStrings } from '#lib/i18n/layout.ts';
import { OfflineWorker } from '../offline/offline-worker.tsx';
import { StorageNotice } from '../progress/storage-notice.tsx';
import { SearchButton } from '../search/search-button.tsx';
import { Icon } from '../ui/icon.tsx';
import { LanguageMenu } from './language-menu.tsx';
import { Prefetch } from './prefetch.tsx';
import { getServerPageUrl, getSiteMetadata } from '../providers/site-metadata.ts';
import { getServerTranslator } from '../providers/server-translator.ts';
import { ThemeSelect } from './theme.tsx';

const SIDEBAR = 'course-sidebar';

interface PageProps {
  /** The page's site path in the default language. */
  path: string;
  /** The languages into which the content is translated. Defaults to all. */
  translationLanguages?: string[];
  sidebar?: ReactNode;
  children: ReactNode;
}

/** The header and footer of every page except an embed. On a narrow screen, `sidebar` is a popover. */
export function Page({ path, translationLanguages, sidebar, children }: PageProps) {
  const t = getServerTranslator(layoutStrings);
  const { title, logo = '/icon.svg', hasGlossary, hasPlayground, languages, footerLinks } = getSiteMetadata();
  return (
    <>
      <header className="site-header">
        <a className="skip" href="#main-content">
          {t('skip')}
        </a>
        {sidebar && (
          <button className="quiet square menu" popoverTarget={SIDEBAR}>
            <Icon name="menu" label={t('menu')} />
          </button>
        )}
        <a className="brand" href={getServerPageUrl('/')}>
          <img src={withBasePath(logo)} alt="" height={28} width={28} fetchPriority="low" />{' '}
          <span>{title}</span>
        </a>
        <SearchButton />
        {languages.length > 1 && <LanguageMenu path={path} translationLanguages={translationLanguages} />}
        <ThemeSelect />
      </header>
      <div className={sidebar ? 'page with-sidebar' : 'page'}>
        {sidebar && (
          <div id={SIDEBAR} className="sidebar" popover="auto">
            <button className="quiet square menu" popoverTarget={SIDEBAR}>
              <Icon name="close" label={t('close')} />
            </button>
            {sidebar}
          </div>
        )}
        <main id="main-content">{children}</main>
      </div>
      <footer className="site-footer">
        <nav aria-label={t('site')}>
          <a href={getServerPageUrl('/')}>{t('outline')}</a>
          {hasGlossary && <a href={getServerPageUrl('/glossary/')}>{t('glossary')}</a>}
          <a href={getServerPageUrl('/progress/')}>{t('progress')}</a>
          <a href={getServerPageUrl('/replay/')}>{t('replay')}</a>
          {hasPlayground && <a href={getServerPageUrl(PLAYGROUND_PATH)}>{t('playground')}</a>}
          {footerLinks?.map((link, index) => (
            <a key={index} href={link.url.startsWith('/') ? getServerPageUrl(link.url) : link.url}>
              {link.title}
            </a>
          ))}
        </nav>
        <StorageNotice />
      </footer>
      <OfflineWorker />
      <Prefetch />
    </>
  );
}
