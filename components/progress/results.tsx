'use client';

import { summarizeProgress, type CountedLesson, type Score } from '#lib/progress/summary.ts';
import { getLessonPath } from '#lib/routes.ts';
import { progressStrings } from '#lib/i18n/progress.ts';
import { Metric } from '../ui/metric.tsx';
import { usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { useProgress } from '../providers/progress-provider.tsx';
import './results.css';

export function Results({ lessons }: { lessons: CountedLesson[] }) {
  const getUrl = usePageUrl();
  const t = useTranslator(progressStrings);
  const store = useProgress();
  const { rows, scores } = summarizeProgress(store ?? new Map(), lessons);
  const formatScore = ({ achievedCount, totalCount }: Score) =>
    totalCount === 0 ? '–' : t('ofTotal', { n: achievedCount, total: totalCount });
  const missed = rows.flatMap(({ slug, title, results }) =>
    results.filter(({ status }) => status === 'missed').map(({ task }) => ({ ...task, slug, title })),
  );
  return (
    <>
      <div className="figures">
        <Metric value={formatScore(scores.lessons)}>{t('lessonsDone')}</Metric>
        <Metric value={formatScore(scores.questions)}>{t('answersRight')}</Metric>
        <Metric value={formatScore(scores.goals)}>{t('goalsMet')}</Metric>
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
          {rows.map(({ slug, title, status, questions, goals }) => (
            <tr key={slug}>
              <th scope="row">
                <a href={getUrl(getLessonPath(slug))}>{title}</a>
              </th>
              <td className={status === 'done' ? 'good' : undefined}>
                {t(status === 'done' ? 'yes' : 'no')}
              </td>
              <td>{formatScore(questions)}</td>
              <td>{formatScore(goals)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
