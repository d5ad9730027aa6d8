'use client';

import { createContext, use, useCallback, useEffect, useSyncExternalStore, type ReactNode } from 'react';
import type { BrowserStore } from '#lib/progress/browser-store.ts';
import {
  EMBED_SCOPE,
  getRecordKey,
  type RecordKey,
  type RecordKind,
  type RecordValues,
} from '#lib/progress/records.ts';
import { useCourse } from './course-provider.tsx';

const LessonContext = createContext<string | undefined>(undefined);

/** Widgets below this save under the lesson's slug. A reset in another tab remounts them. */
export function LessonProvider({ slug, children }: { slug: string; children: ReactNode }) {
  const { store } = useCourse();
  const resetCount = useProgressSelector((current) => current.resetCount) ?? 0;
  useEffect(
    () =>
      store.runWhenReady(() => {
        const saveVisit = () => store.save(getRecordKey('visit', slug), true);
        // A prerendered page may never be shown.
        if (Reflect.get(document, 'prerendering')) document.addEventListener('prerenderingchange', saveVisit);
        else saveVisit();
      }),
    [store, slug],
  );
  return (
    <LessonContext key={resetCount} value={slug}>
      {children}
    </LessonContext>
  );
}

export const useLessonSlug = () => use(LessonContext);

export const useRecordKey = <Kind extends RecordKind>(kind: Kind, id?: string) =>
  getRecordKey(kind, useLessonSlug() ?? EMBED_SCOPE, id);

/**
 * Re-renders the caller when the result of `select` changes, which is checked when the record at `key` changes or,
 * without a key, when any does. The result is `undefined` on the server and until the store is ready.
 */
export function useProgressSelector<Result>(select: (store: BrowserStore) => Result, key?: string) {
  const { store } = useCourse();
  const subscribe = useCallback((listener: () => void) => store.subscribe(listener, key), [store, key]);
  return useSyncExternalStore(
    subscribe,
    () => (store.isReady ? select(store) : undefined),
    () => undefined,
  );
}

/** Returns the value at `key`, and a function that saves one. */
export function useValueAt<Kind extends RecordKind>(key: RecordKey<Kind>) {
  const { store } = useCourse();
  const value = useProgressSelector(() => store.get(key)?.value, key);
  return [value, (nextValue: RecordValues[Kind]) => store.save(key, nextValue)] as const;
}

/** Returns the value of a record of the current lesson, and a function that saves one. */
export const useStoredValue = <Kind extends RecordKind>(kind: Kind, id?: string) =>
  useValueAt<Kind>(useRecordKey(kind, id));

/** Returns the store once it is ready, and re-renders the caller at every change. */
export function useProgress() {
  const { store } = useCourse();
  return useProgressSelector(() => store.revision) === undefined ? undefined : store;
}
