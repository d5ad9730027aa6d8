import { memo, use, useState } from 'react';
import { diagnosisStrings } from '#lib/i18n/diagnosis.ts';
import {
  formatSentences,
  LESSON_SLUG_BY_KIND,
  MAX_EVIDENCE_COUNT,
  type LogFinding,
} from '#lib/logs/diagnosis/finding.ts';
import type { LoadedLog } from '#lib/logs/load-branch.ts';
import { getLessonPath } from '#lib/routes.ts';
import { usePageUrl, useTranslator } from '../providers/course-provider.tsx';
import { AttributionChart } from './attribution-chart.tsx';
import { LessonTitlesContext } from './lesson-titles.tsx';
import './diagnosis.css';

const EXPANSION_COUNT = 20;

interface SeekProps {
  /** Receives event indexes. */
  onSeekNext: (eventIndexes: number[]) => void;
}

function FindingItem({
  finding: { kind, summary, evidence, isEstimate },
  onSeekNext,
}: { finding: LogFinding } & SeekProps) {
  const getUrl = usePageUrl();
  const t = useTranslator(diagnosisStrings);
  const slug = LESSON_SLUG_BY_KIND[kind];
  const lessonTitle = use(LessonTitlesContext)[slug];
  const [visibleCount, setVisibleCount] = useState(MAX_EVIDENCE_COUNT);
  return (
    <li>
      <h3>
        {formatSentences([summary], t)} {isEstimate && <small>{t('estimate')}</small>}
      </h3>
      <ul>
        {evidence.slice(0, visibleCount).map(({ turn, eventIndex, sentences }) => (
          <li key={eventIndex}>
            <button onClick={() => onSeekNext([eventIndex])}>{t('turn', { n: turn })}</button>
            {formatSentences(sentences, t)}
          </li>
        ))}
      </ul>
      {evidence.length > visibleCount && (
        <button className="quiet" onClick={() => setVisibleCount(visibleCount + EXPANSION_COUNT)}>
          {t('moreEvidence', { n: evidence.length - visibleCount })}
        </button>
      )}
      <p className="muted">
        {t(`${kind}Advice`)}{' '}
        {lessonTitle && (
          // Navigating in this tab would close the log.
          <a href={getUrl(getLessonPath(slug))} target="_blank">
            {t('lesson', { title: lessonTitle })}
          </a>
        )}
      </p>
    </li>
  );
}

export const Diagnosis = memo(function Diagnosis({
  loadedLog: { diagnosis },
  onSeekNext,
}: { loadedLog: Pick<LoadedLog, 'diagnosis'> } & SeekProps) {
  const t = useTranslator(diagnosisStrings);
  const { findings, notes, tokensBySource } = diagnosis;
  return (
    <section className="diagnosis" aria-label={t('title')}>
      <div>
        <h2>{t('title')}</h2>
        {notes.length > 0 && <p>{formatSentences(notes, t)}</p>}
        {findings.length + notes.length === 0 && <p className="muted">{t('noFindings')}</p>}
        <ol>
          {findings.map((finding) => (
            <FindingItem key={finding.kind} finding={finding} onSeekNext={onSeekNext} />
          ))}
        </ol>
      </div>
      {tokensBySource && <AttributionChart tokensBySource={tokensBySource} />}
    </section>
  );
});
