'use client';

import { createContext, use, useEffect, useMemo, useState, type ReactNode } from 'react';
import { ProgressStore } from '#lib/progress/store.ts';
import { getPageUrl, withBasePath } from '#lib/routes.ts';
import { createTranslator, type StringTable, type LocaleConfig } from '#lib/i18n/translator.ts';

const CourseContext = createContext<{ id: string; locale: LocaleConfig; store: ProgressStore } | undefined>(
  undefined,
);

export function CourseProvider({
  id,
  locale,
  children,
}: {
  id: string;
  locale: LocaleConfig;
  children: ReactNode;
}) {
  const [store] = useState(
    () => new ProgressStore(`turn-by-turn:${id}@${withBasePath('/')}:`, () => localStorage),
  );
  useEffect(() => {
    // Browser tests and benchmarks wait for this attribute.
    document.documentElement.dataset.hydrated = '';
    // Another tab has written to storage, or the page comes from the back-forward cache or a prerender.
    const events = ['storage', 'pageshow', 'prerenderingchange'];
    for (const name of events) addEventListener(name, store.invalidate, true);
    return () => events.forEach((name) => removeEventListener(name, store.invalidate, true));
  }, [store]);
  const value = useMemo(() => ({ id, locale, store }), [id, locale, store]);
  return <CourseContext value={value}>{children}</CourseContext>;
}

export function useCourse() {
  const course = use(CourseContext);
  if (!course) throw new Error('useCourse must be called inside a CourseProvider.');
  return course;
}

export function useTranslator<Key extends string>(table: StringTable<Key>) {
  const { locale } = useCourse();
  return useMemo(() => createTranslator(table, locale), [table, locale]);
}

/** Returns a function that gives the URL of a page in the current language. */
export function usePageUrl() {
  const { locale } = useCourse();
  return (path: string) => getPageUrl(locale, path);
}
