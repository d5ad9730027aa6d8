'use client';

import { lazy, Suspense, useEffect, useState } from 'react';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import { SearchDialog } from './search-dialog.tsx';

const Results = lazy(() => import('./results.tsx').catch(() => ({ default: Unavailable })));

function Unavailable() {
  return <p role="status">{useTranslator(clientLayoutStrings)('searchFailed')}</p>;
}

export function SearchButton() {
  const t = useTranslator(clientLayoutStrings);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const isTyping = (event.target as Element).closest(
        'textarea, select, [contenteditable], input:not([type=radio], [type=checkbox], [type=range])',
      );
      const hasModifier = event.ctrlKey || event.metaKey;
      if (hasModifier ? event.key.toLowerCase() !== 'k' : event.key !== '/' || isTyping) return;
      event.preventDefault();
      setOpen(true);
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
  const close = () => setOpen(false);
  return (
    <>
      <button
        className="search-button needs-script"
        aria-label={t('search')}
        aria-keyshortcuts="/ Control+K"
        onClick={() => setOpen(true)}
      >
        <Icon name="search" /> <span>{t('search')}</span> <kbd aria-hidden>/</kbd>
      </button>
      {isOpen && (
        <SearchDialog onClose={close}>
          {(query, isSubmitted) => (
            <Suspense>
              <Results query={query} isSubmitted={isSubmitted} onSelect={close} />
            </Suspense>
          )}
        </SearchDialog>
      )}
    </>
  );
}
