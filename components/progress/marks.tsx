'use client';

import { useEffect } from 'react';
import { areTasksComplete, filterRouteTasks } from '#lib/progress/route.ts';
import type { LessonPage, Milestone } from '#lib/site-data.ts';
import { getRecordKey, isAchieved, ROUTE_KEY } from '#lib/progress/records.ts';
import { getLessonPath } from '#lib/routes.ts';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { useCourse, usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import {
  useProgress,
  useProgressSelector,
  useRecordKey,
  useStoredValue,
  useValueAt,
} from '../providers/progress-provider.tsx';

/** A lesson's completion marker. */
export function CompletionIndicator({ slug }: { slug: string }) {
  const t = useTranslator(clientLayoutStrings);
  const [isDone] = useValueAt(getRecordKey('done', slug));
  return <span className="completion-indicator">{isDone && <Icon name="tick" label={t('done')} />}</span>;
}

export function DoneBox({ label }: { label: string }) {
  const [isDone = false, save] = useStoredValue('done');
  return (
    <label className="button done-box needs-script">
      <input type="checkbox" checked={isDone} onChange={() => save(!isDone)} /> {label}
    </label>
  );
}

/** Marks the current lesson as done when `tasks` are complete, unless the reader has set its checkbox. */
export function AutomaticCompletion({ tasks }: Pick<LessonPage, 'tasks'>) {
  const { store } = useCourse();
  const doneKey = useRecordKey('done');
  const isComplete = useProgressSelector(() =>
    areTasksComplete(
      store,
      filterRouteTasks(tasks, store.get(ROUTE_KEY)?.value.id).map(({ key }) => key),
    ),
  );
  useEffect(() => {
    if (isComplete && !store.getLatest(doneKey)) store.save(doneKey, true);
  }, [isComplete, store, doneKey]);
  return null;
}

/** Links to those of `levels` that are not passed, if there are any. */
export function UnfinishedLevels({ label, levels }: { label: string; levels: Milestone['levels'] }) {
  const getUrl = usePageUrl();
  const store = useProgress();
  const unfinishedLevels = levels.filter(({ key }) => store && !areTasksComplete(store, [key]));
  if (unfinishedLevels.length === 0) return null;
  return (
    <>
      <p>{label}</p>
      <ul aria-label={label}>
        {unfinishedLevels.map(({ key, slug, anchor, title }) => (
          <li key={key}>
            <a href={`${getUrl(getLessonPath(slug))}#${anchor}`}>{title}</a>
          </li>
        ))}
      </ul>
    </>
  );
}

/** Shows how many of the records at `recordKeys` are done, correct or met. */
export function AchievedCount({ recordKeys }: { recordKeys: string[] }) {
  const achievedCount = useProgressSelector(
    (store) => recordKeys.flatMap((key) => store.get(key) ?? []).filter(isAchieved).length,
  );
  return useTranslator(clientLayoutStrings)('ofTotal', { n: achievedCount ?? 0, total: recordKeys.length });
}
