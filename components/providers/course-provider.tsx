'use client';

import { createContext, use, useEffect, useMemo, useState, type ReactNode } from 'react';
import { BrowserStore } from '#lib/progress/browser-store.ts';
import { getPageUrl, withBasePath } from '#lib/routes.ts';
import { createTranslator, type StringTable, type LocaleConfig } from '#lib/i18n/translator.ts';

const CourseContext = createContext<{ id: string; locale: LocaleConfig; store: BrowserStore } | undefined>(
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
  const [store] = useState(() => new BrowserStore(id, withBasePath('/')));
  // The inline script holds input until this attribute is set. Browser tests and benchmarks also wait for it.
  useEffect(() => store.runWhenReady(() => void (document.documentElement.dataset.hydrated = '')), [store]);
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
