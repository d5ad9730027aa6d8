'use client';

import { lazy, Suspense } from 'react';
import { questionStrings } from '#lib/i18n/questions.ts';
import { saveSubmission } from '#lib/progress/submissions.ts';
import { useProgressSelector, useRecordKey, useValueAt } from '../../providers/progress-provider.tsx';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { RadioGroup } from '../../ui/radio-group.tsx';
import { Card } from './card.tsx';
import type { Parts } from './question.tsx';

const Versions = lazy(() => import('../versions.tsx'));

/** A free-text question, which the learner grades against the model answer. */
export function Reveal({ id, prompt, reasons }: Parts) {
  const t = useTranslator(questionStrings);
  const { store } = useCourse();
  const key = useRecordKey('answer', id);
  const [saved, save] = useValueAt(key);
  const hasVersions = useProgressSelector((store) => store.get(key)?.versions !== undefined, key);
  const isShown = saved !== undefined && saved.pending !== 'reveal';
  const given = typeof saved?.given === 'string' ? saved.given : '';
  const saveDraft = (text: string) => save({ given: text, right: saved?.right ?? false, pending: 'reveal' });
  function revealAnswer() {
    saveSubmission(store, key, { given });
    save({ given, right: false, pending: 'judgement' });
  }
  const actions = (
    <>
      <button
        className={isShown ? undefined : 'primary'}
        onClick={isShown ? () => saveDraft(given) : revealAnswer}
      >
        {t(isShown ? 'retry' : 'show')}
      </button>
      {isShown && (
        <RadioGroup
          label={t('yourAnswer')}
          options={[
            [true, t('hadIt')],
            [false, t('missedIt')],
          ]}
          value={saved.pending ? undefined : saved.right}
          onChange={(right) => save({ given, right })}
        />
      )}
    </>
  );
  return (
    <Card id={id} kind={t('reveal')} prompt={prompt} actions={actions}>
      <textarea
        rows={3}
        aria-label={t('yourAnswer')}
        placeholder={t('yourAnswer')}
        value={given}
        readOnly={isShown}
        onChange={(event) => saveDraft(event.target.value)}
      />
      <div aria-live="polite">
        <div className={isShown ? 'model-answer' : 'model-answer print-only'}>{reasons}</div>
      </div>
      <ErrorBoundary renderError={() => null}>
        <Suspense>{hasVersions && <Versions recordKey={key} />}</Suspense>
      </ErrorBoundary>
    </Card>
  );
}
