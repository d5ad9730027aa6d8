import type { ReactNode } from 'react';
import type { consoleStrings } from '#lib/i18n/console.ts';
import type { Translate } from '#lib/i18n/translator.ts';
import type { RunSummary } from '#machines/playback/run-summary.ts';

interface OutcomesProps {
  t: Translate<keyof typeof consoleStrings.texts>;
  first: 'attempt' | 'run';
  rows: { name: ReactNode; summary: RunSummary }[];
}

/** Compares run summaries. `t` is a prop because Server Components also render this. */
export function RunSummaryTable({ t, first, rows }: OutcomesProps) {
  return (
    <table className="outcomes" aria-label={t('attempts')}>
      <thead>
        <tr>
          {([first, 'turns', 'calls', 'files', 'tests'] as const).map((name) => (
            <th key={name}>{t(name)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(
          (
            {
              name,
              summary: { turnCount, callCount, changedFileCount, addedLineCount, removedLineCount, tests },
            },
            index,
          ) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              <td>{turnCount}</td>
              <td>{callCount}</td>
              <td>
                {changedFileCount}{' '}
                {changedFileCount > 0 && <small>{`+${addedLineCount} −${removedLineCount}`}</small>}
              </td>
              <td>{tests ?? t('notRun')}</td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}
