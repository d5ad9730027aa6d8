import { practiceStrings } from '#lib/i18n/practice.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { createDebrief } from '#machines/practice/debrief.ts';
import { useTranslator } from '../../providers/course-provider.tsx';

const METRIC_ROWS = [
  ['turns', 'turnCount'],
  ['calls', 'callCount'],
  ['tokens', 'inputTokens'],
] as const;

export function AttemptSummary({
  learnerPlayback,
  solutionPlayback,
}: {
  learnerPlayback: Playback;
  solutionPlayback: Playback;
}) {
  const t = useTranslator(practiceStrings);
  const [learnerSummary, solutionSummary] = [summarizeRun(learnerPlayback), summarizeRun(solutionPlayback)];
  return (
    <>
      <table className="outcomes" aria-label={t('debrief')}>
        <thead>
          <tr>
            {(['debrief', 'you', 'solution'] as const).map((name) => (
              <th key={name}>{t(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {METRIC_ROWS.map(([name, field]) => (
            <tr key={name}>
              <th scope="row">{t(name)}</th>
              <td>{t.formatNumber(learnerSummary[field])}</td>
              <td>{t.formatNumber(solutionSummary[field])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <ul className="findings">
        {createDebrief(learnerPlayback).map(({ key, isGood, path = '' }) => (
          <li key={key}>
            <span className={isGood ? 'badge good' : 'badge bad'}>{t(isGood ? 'good' : 'habit')}</span>{' '}
            {t(key, { path })}
          </li>
        ))}
      </ul>
    </>
  );
}
