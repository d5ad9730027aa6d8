import { useEffect, useMemo, useState } from 'react';
import { fetchSiteFile } from '#lib/fetch.ts';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { getLanguagePath, withBasePath } from '#lib/routes.ts';
import { SearchIndex } from '#lib/search/search-index.ts';
import { SEARCH_FILE_PATH, SEARCH_LANGUAGE_PATH } from '#lib/search/section.ts';
import { useCourse, useTranslator } from '../providers/course-provider.tsx';
import './results.css';

let indexPromise: Promise<SearchIndex> | undefined;

async function loadIndex(sectionsPath: string, languagePath: string) {
  const sections = await (await fetchSiteFile(sectionsPath)).json();
  // A browser may cache a failed import, so it is attempted only after a request has succeeded.
  return SearchIndex.create(sections, await import(/* turbopackIgnore: true */ withBasePath(languagePath)));
}

const clickElement = (element: HTMLElement | null) => void (element && queueMicrotask(() => element.click()));

/** `isSubmitted` is set from Enter until the next keystroke. The first hit opens as soon as there is one. */
export default function Results({
  query,
  isSubmitted,
  onSelect,
}: {
  query: string;
  isSubmitted: boolean;
  onSelect: () => void;
}) {
  const t = useTranslator(clientLayoutStrings);
  const { locale } = useCourse();
  const sectionsPath = getLanguagePath(locale, SEARCH_FILE_PATH);
  const languagePath = getLanguagePath(locale, SEARCH_LANGUAGE_PATH);
  const [index, setIndex] = useState<SearchIndex | 'failed'>();
  const isLoaded = index instanceof SearchIndex;
  // After a failure, each keystroke tries again.
  useEffect(() => {
    if (isLoaded) return;
    (indexPromise ??= loadIndex(sectionsPath, languagePath)).then(setIndex, () => {
      indexPromise = undefined;
      setIndex('failed');
    });
  }, [sectionsPath, languagePath, query, isLoaded]);
  const result = useMemo(
    () => (isLoaded && query.trim() ? index.search(query) : undefined),
    [index, isLoaded, query],
  );
  if (index === 'failed') return <p role="status">{t('searchFailed')}</p>;
  const { hits = [], pageCount = 0, correctedQuery } = result ?? {};
  const messageKey = pageCount === 0 ? 'foundNone' : correctedQuery ? 'foundCorrected' : 'found';
  return (
    <>
      <p role="status" className="muted">
        {result && t(messageKey, { n: pageCount, query: (pageCount > 0 && correctedQuery) || query })}
      </p>
      <ol>
        {hits.map(({ path: hitPath, pageTitle, heading, excerpt }, hitIndex) => (
          <li key={hitPath}>
            <a
              ref={isSubmitted && hitIndex === 0 ? clickElement : undefined}
              href={withBasePath('') + hitPath}
              onClick={onSelect}
            >
              <b dir="auto">{heading === pageTitle ? pageTitle : `${pageTitle} › ${heading}`}</b>{' '}
              <small dir="auto">
                {excerpt.map((part, partIndex) =>
                  partIndex % 2 ? <mark key={partIndex}>{part}</mark> : part,
                )}
              </small>
            </a>
          </li>
        ))}
      </ol>
    </>
  );
}
