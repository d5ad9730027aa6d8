import { useMemo } from 'react';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import { diagnoseTrace } from '#lib/logs/diagnosis/diagnose.ts';
import { serializeSessionLog } from '#lib/playground/run/log-export.ts';
import type { SessionLog } from '#lib/playground/run/session-log.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { detectTracePatterns } from '#machines/trace/patterns.ts';
import { splitIntoRuns } from '#machines/trace/runs.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Diagnosis } from '../replay/diagnosis.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { downloadFile } from '../ui/download.ts';
import { InlineCodeText } from '../ui/inline-code-text.tsx';
import { useTokenFormatter } from './usage.tsx';

interface SessionSummaryProps {
  log: SessionLog;
  playback: Playback;
  onSeek: (eventIndex: number) => void;
  onDiscard: () => void;
}

function SessionDiagnosis({ playback: { trace }, onSeek }: Pick<SessionSummaryProps, 'playback' | 'onSeek'>) {
  const loadedLog = useMemo(() => {
    const runs = splitIntoRuns(trace);
    const inputTokens = trace.turns.reduce(
      (sum, { response }) => sum + (response?.usage?.inputTokens ?? 0),
      0,
    );
    return { diagnosis: diagnoseTrace(trace, runs, detectTracePatterns(trace, runs), inputTokens) };
  }, [trace]);
  return <Diagnosis loadedLog={loadedLog} onSeekNext={([eventIndex = 0]) => onSeek(eventIndex)} />;
}

/** The session's total usage and actions, and its diagnosis once no run is in progress. */
export function SessionSummary({ log, playback, onSeek, onDiscard }: SessionSummaryProps) {
  const t = useTranslator(playgroundStrings);
  const formatTokens = useTokenFormatter();
  const { inputTokens, outputTokens, isEstimate } = log.getUsage();
  return (
    <>
      <div className="actions">
        <button
          onClick={() => downloadFile('playground.jsonl', serializeSessionLog(log), 'application/jsonl')}
        >
          {t('download')}
        </button>
        <Confirm
          label={t('newSession')}
          question={t('newSessionQuestion')}
          yes={t('discard')}
          no={t('cancel')}
          onYes={onDiscard}
        />
      </div>
      <small>
        {t('totalUsage', {
          input: formatTokens(inputTokens, isEstimate),
          output: formatTokens(outputTokens, isEstimate),
        })}{' '}
        {isEstimate && t('estimateNote')} <InlineCodeText text={t('importNote')} />
      </small>
      {!log.isRunning && inputTokens > 0 && <SessionDiagnosis {...{ playback, onSeek }} />}
    </>
  );
}
