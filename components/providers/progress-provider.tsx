'use client';

import {
  createContext,
  use,
  useCallback,
  useEffect,
  useMemo,
  useSyncExternalStore,
  type ReactNode,
} from 'react';
import { getRecordKey, parseRecord, type RecordKind, type RecordValues } from '#lib/progress/records.ts';
import { useCourse } from './course-provider.tsx';

const LessonContext = createContext<string | undefined>(undefined);

/** Widgets below this save under the lesson's name. Those outside a lesson save nothing. */
export function LessonProvider({ slug, children }: { slug: string; children: ReactNode }) {
  const { store } = useCourse();
  useEffect(() => {
    const saveVisit = () => store.save(getRecordKey('visit', slug), true);
    // A prerendered page may never be shown.
    if (Reflect.get(document, 'prerendering')) document.addEventListener('prerenderingchange', saveVisit);
    else saveVisit();
  }, [store, slug]);
  return <LessonContext value={slug}>{children}</LessonContext>;
}

export const useLessonSlug = () => use(LessonContext);

/** Reads and writes one record without following it. */
export function useRecord<K extends RecordKind>(kind: K, id?: string, lesson?: string) {
  const { store } = useCourse();
  const slug = lesson ?? use(LessonContext);
  return useMemo(() => {
    const key = slug && getRecordKey(kind, slug, id);
    return {
      key,
      read: () => (key ? store.get<K>(key)?.value : undefined),
      write: (value: RecordValues[K], displacedWork?: string) =>
        void (key && store.save(key, value, displacedWork)),
    };
  }, [store, kind, slug, id]);
}

/** One record, kept up to date. It is absent on the server and during hydration. */
export function useStoredValue<K extends RecordKind>(kind: K, id?: string, lesson?: string) {
  const { store } = useCourse();
  const { key, write } = useRecord(kind, id, lesson);
  const read = useCallback(() => key && store.readText(key), [store, key]);
  const text = useSyncExternalStore(store.subscribe, read, () => undefined);
  const value = useMemo(
    () => (key && text ? (parseRecord(key, text)?.value as RecordValues[K] | undefined) : undefined),
    [key, text],
  );
  return [value, write] as const;
}

/** The whole store, once the page is live. The caller renders again at each change. */
export function useProgress() {
  const { store } = useCourse();
  return useSyncExternalStore(
    store.subscribe,
    () => store.revision,
    () => -1,
  ) === -1
    ? undefined
    : store;
}
