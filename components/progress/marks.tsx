'use client';

import type { ReactNode } from 'react';
import { getRecordKey, isAchieved } from '#lib/progress/records.ts';
import { getLessonPath } from '#lib/routes.ts';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import { useProgressSelector, useStoredValue, useValueAt } from '../providers/progress-provider.tsx';

/** A lesson's completion marker. */
export function CompletionIndicator({ slug }: { slug: string }) {
  const t = useTranslator(clientLayoutStrings);
  const [isDone] = useValueAt(getRecordKey('done', slug));
  return <span className="completion-indicator">{isDone && <Icon name="tick" label={t('done')} />}</span>;
}

export function DoneBox() {
  const t = useTranslator(clientLayoutStrings);
  const [isDone = false, save] = useStoredValue('done');
  return (
    <label className="button done-box needs-script">
      <input type="checkbox" checked={isDone} onChange={() => save(!isDone)} /> {t('markDone')}
    </label>
  );
}

/** The link to the next lesson, which marks the current lesson as complete. */
export function NextLesson({ slug, children }: { slug: string; children: ReactNode }) {
  const getUrl = usePageUrl();
  const [, save] = useStoredValue('done');
  return (
    <a rel="next" href={getUrl(getLessonPath(slug))} onClick={() => save(true)}>
      {children}
    </a>
  );
}

/** Shows how many of the records at `recordKeys` are done, correct or met. */
export function AchievedCount({ recordKeys }: { recordKeys: string[] }) {
  const achievedCount = useProgressSelector(
    (store) => recordKeys.flatMap((key) => store.get(key) ?? []).filter(isAchieved).length,
  );
  return useTranslator(clientLayoutStrings)('ofTotal', { n: achievedCount ?? 0, total: recordKeys.length });
}
