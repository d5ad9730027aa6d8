'use client';

import { getRecordKey } from '#lib/progress/records.ts';
import { getTaskStatus } from '#lib/progress/task-status.ts';
import type { LessonEntry, ProgressTask } from '#lib/site-data.ts';
import { getLessonPath } from '#lib/routes.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { Metric } from '../ui/metric.tsx';
import { usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { useProgress } from '../providers/progress-provider.tsx';
import './results.css';

export function Results({ lessons }: { lessons: Pick<LessonEntry, 'slug' | 'title' | 'tasks'>[] }) {
  const getUrl = usePageUrl();
  const t = useTranslator(progressStrings);
  const store = useProgress();
  const rows = lessons.map(({ slug, title, tasks }) => {
    const isDone = store?.get(getRecordKey('done', slug))?.value === true;
    const marked = tasks.map((task) => {
      const status = store && getTaskStatus(store, slug, task);
      return { ...task, isRight: status === 'achieved', isMissed: status === 'missed' };
    });
    return { slug, title, isDone, tasks: marked };
  });
  const score = (tasks: (ProgressTask & { isRight: boolean })[], kind: ProgressTask['kind']) => {
    const own = tasks.filter((task) => task.kind === kind);
    return own.length === 0
      ? '–'
      : t('ofTotal', { n: own.filter(({ isRight }) => isRight).length, total: own.length });
  };
  const all = rows.flatMap(({ tasks }) => tasks);
  const missed = rows.flatMap(({ slug, title, tasks }) =>
    tasks.filter(({ isMissed }) => isMissed).map((task) => ({ ...task, slug, title })),
  );
  return (
    <>
      <div className="figures">
        <Metric value={t('ofTotal', { n: rows.filter(({ isDone }) => isDone).length, total: rows.length })}>
          {t('lessonsDone')}
        </Metric>
        <Metric value={score(all, 'answer')}>{t('answersRight')}</Metric>
        <Metric value={score(all, 'goal')}>{t('goalsMet')}</Metric>
      </div>
      <h2>{t('missed')}</h2>
      {missed.length === 0 && <p className="muted">{t('nothingMissed')}</p>}
      <ul aria-label={t('missed')}>
        {missed.map(({ slug, title, id, anchor, label }) => (
          <li key={slug + id}>
            <a href={`${getUrl(getLessonPath(slug))}#${anchor}`}>{label}</a> <small>{title}</small>
          </li>
        ))}
      </ul>
      <h2>{t('byLesson')}</h2>
      <table className="outcomes lesson-results">
        <thead>
          <tr>
            {(['lesson', 'done', 'questions', 'goals'] as const).map((name) => (
              <th key={name}>{t(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ slug, title, isDone, tasks }) => (
            <tr key={slug}>
              <th scope="row">
                <a href={getUrl(getLessonPath(slug))}>{title}</a>
              </th>
              <td className={isDone ? 'good' : undefined}>{t(isDone ? 'yes' : 'no')}</td>
              <td>{score(tasks, 'answer')}</td>
              <td>{score(tasks, 'goal')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
