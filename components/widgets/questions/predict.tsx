import type { ReactNode } from 'react';
import { predictionStrings } from '#lib/i18n/predictions.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { getServerTranslator } from '../../providers/server-translator.ts';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { PredictionForm } from './prediction-form.tsx';

/** Renders a prediction's text in a Server Component, which keeps its strings out of the client bundle. */
export function Predict({ id, choices, outcome, prompt }: WidgetProps<'Predict'> & { prompt: ReactNode }) {
  const t = getServerTranslator(predictionStrings);
  const options = choices.map(({ value, label }): [string, ReactNode] => [
    value,
    label ? <InlineCodeText key={value} text={label} /> : t(value === 'yes' ? 'yes' : 'no'),
  ]);
  const labels = {
    kind: t('kind'),
    given: t('given'),
    result: t('result'),
    commit: t('commit'),
    play: t('play'),
    skip: t('skip'),
    skipped: t('skipped'),
    close: t('close'),
  };
  return outcome && <PredictionForm {...{ id, prompt, options, labels }} {...outcome} />;
}
