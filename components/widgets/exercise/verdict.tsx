import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { gradeSubmission, type Verdict } from '#machines/practice/grading.ts';
import type { Files } from '#machines/types/events.ts';
import type { FileMap } from '#machines/types/file-map.ts';
import type { Language } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { LazyDetails } from '../../ui/lazy-details.tsx';
import { shellClient } from '../runtime/runtime.tsx';

interface GradingResultProps {
  fileMap: FileMap;
  checks: Files;
  language: Language;
  /** Without it, the hidden tests are run and `onVerdict` receives their result. */
  verdict?: Verdict;
  onVerdict: (verdict: Verdict) => void;
}

export function GradingResult({ fileMap, checks, language, verdict, onVerdict }: GradingResultProps) {
  const t = useTranslator(practiceStrings);
  const status = useRef<HTMLParagraphElement>(null);
  const [hasGraderFailed, setGraderFailed] = useState(false);
  const reportVerdict = useEffectEvent(onVerdict);
  const isGrading = !verdict && !hasGraderFailed;
  useEffect(() => {
    if (!isGrading) return;
    const controller = new AbortController();
    const { signal } = controller;
    status.current?.focus({ preventScroll: true });
    gradeSubmission(fileMap, checks, (command, files) =>
      shellClient.runCommand(command, files, { language, signal, isIsolated: true }),
    ).then(
      (result) => signal.aborted || reportVerdict(result),
      () => signal.aborted || setGraderFailed(true),
    );
    return () => controller.abort();
  }, [isGrading, fileMap, checks, language]);

  const verdictKey = verdict?.passed ? 'passed' : 'notPassed';
  return (
    <>
      <p ref={status} tabIndex={-1} role="status" className="status-message">
        <b className={verdict && (verdict.passed ? 'good' : 'bad')}>
          {t(verdict ? verdictKey : isGrading ? 'judging' : 'graderFailed')}
        </b>
      </p>
      {!verdict && hasGraderFailed && (
        <button onClick={() => setGraderFailed(false)}>{t('gradeAgain')}</button>
      )}
      {verdict && (
        <LazyDetails className="call-preview" summary={t('judgeOutput')}>
          {() => <pre>{verdict.output}</pre>}
        </LazyDetails>
      )}
    </>
  );
}
