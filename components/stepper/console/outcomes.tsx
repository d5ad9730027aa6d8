import type { ReactNode } from 'react';
import type { consoleStrings } from '#lib/i18n/console.ts';
import { translateTestCounts } from '#lib/i18n/test-counts.ts';
import type { Translate } from '#lib/i18n/translator.ts';
import type { RunSummary } from '#machines/playback/run-summary.ts';
import type { StepperTranslator } from '../labels.ts';

interface OutcomesProps {
  t: Translate<keyof typeof consoleStrings.texts>;
  stepperT: StepperTranslator;
  first: 'attempt' | 'run';
  rows: { name: ReactNode; summary: RunSummary }[];
}

/** Compares run summaries. The translators are props because Server Components also render this. */
export function RunSummaryTable({ t, stepperT, first, rows }: OutcomesProps) {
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
              <td>{tests ? translateTestCounts(tests, stepperT) : t('notRun')}</td>
            </tr>
          ),
        )}
      </tbody>
    </table>
  );
}
