'use client';

import { progressStrings } from '#lib/i18n/progress.ts';
import { getKind, type RecordKey } from '#lib/progress/records.ts';
import { listVersions } from '#lib/progress/versions.ts';
import { getLessonPath } from '#lib/routes.ts';
import type { LessonEntry } from '#lib/site-data.ts';
import { LANGUAGE_NAMES } from '#lib/progress/level-code.ts';
import type { Language } from '#machines/types/run-script.ts';
import { usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { useProgress } from '../providers/progress-provider.tsx';
import { VersionList } from '../widgets/versions.tsx';

type Lesson = Pick<LessonEntry, 'slug' | 'title' | 'tasks'>;

/** The widget that a record belongs to. Its lesson or task may have been removed from the course. */
function findSource(key: RecordKey, lessons: Lesson[]) {
  const [, slug, id = ''] = /^\w+:([^/]*)\/?(.*)$/s.exec(key) ?? [];
  if (getKind(key) === 'code') {
    const lesson = lessons.find(({ tasks }) => tasks.some(({ inputKeys }) => inputKeys?.includes(key)));
    const task = lesson?.tasks.find(({ inputKeys }) => inputKeys?.includes(key));
    return {
      lesson,
      label: `${task?.label ?? slug} (${LANGUAGE_NAMES[id as Language] ?? id})`,
      anchor: task?.anchor,
    };
  }
  const lesson = lessons.find((candidate) => candidate.slug === slug);
  const task = lesson?.tasks.find((candidate) => candidate.id === id);
  // A stepper is not a task, so its first goal identifies it.
  const goal = lesson?.tasks.find((candidate) => candidate.anchor === id);
  return { lesson, label: (task ?? goal)?.label ?? id, anchor: task?.anchor ?? id };
}

/** Work that other work has displaced, in the whole course. */
export function OtherVersions({ lessons }: { lessons: Lesson[] }) {
  const getUrl = usePageUrl();
  const t = useTranslator(progressStrings);
  const store = useProgress();
  const keys = (store?.listKeys() ?? []).filter(
    (key): key is RecordKey => listVersions(key, store?.get(key)).length > 0,
  );
  if (keys.length === 0) return null;
  return (
    <>
      <h2>{t('alternatives')}</h2>
      <p className="muted">{t('alternativesLead')}</p>
      <ul className="versions" aria-label={t('alternatives')}>
        {keys.map((key) => {
          const { lesson, label, anchor } = findSource(key, lessons);
          return (
            <li key={key}>
              <p>
                {lesson ? <a href={`${getUrl(getLessonPath(lesson.slug))}#${anchor}`}>{label}</a> : label}{' '}
                <small>{lesson?.title}</small>
              </p>
              <VersionList recordKey={key} restoredMessage={t('restored', { label })} />
            </li>
          );
        })}
      </ul>
    </>
  );
}
