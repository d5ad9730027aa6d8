'use client';

import { useMachine } from '@xstate/react';
import { useEffect, useRef, useState } from 'react';
import type { LoadedLog } from '#lib/logs/load-branch.ts';
import type { LogPreview } from '#lib/logs/preview.ts';
import { MAX_LOG_BYTES } from '#lib/logs/read.ts';
import { fetchSiteFile } from '#lib/fetch.ts';
import { logLoaderMachine } from '#lib/logs/log-loader.ts';
import { replayStrings } from '#lib/i18n/replay.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { truncateText } from '../stepper/labels.ts';
import { preloadDeferredCode } from '../stepper/use-deferred-code.ts';
import { LogPicker } from './log-picker.tsx';
import { SessionView } from './session-view.tsx';
import '../widgets/labs/labs.css';
import './replay.css';

const MAX_LISTED_LINES = 20;
const MAX_LISTED_BRANCHES = 500;

const formatLineList = (lines: number[]) => ({
  n: lines.length,
  lines: lines.slice(0, MAX_LISTED_LINES).join(', ') + (lines.length > MAX_LISTED_LINES ? ', …' : ''),
});

export function Replay({ sample }: { sample?: string }) {
  const t = useTranslator(replayStrings);
  const stepperT = useTranslator(stepperStrings);
  const [snapshot, send] = useMachine(logLoaderMachine);
  const { loadedLog, loadCount, fraction, error } = snapshot.context;
  const previewsRef = useRef<Promise<LogPreview[]>>(undefined);
  const [subagentFiles, setSubagentFiles] = useState<Blob[]>([]);

  function openFile(file: File, previews?: Promise<LogPreview[]>) {
    previewsRef.current = previews;
    send({ type: 'load', request: { source: file, title: file.name, branchIndex: 0, previews } });
  }

  function openSample(path: string) {
    const source = fetchSiteFile(path).then((response) => response.blob());
    send({ type: 'load', request: { source, title: t('sampleTitle'), branchIndex: 0 } });
  }

  function openBranch({ log, title }: LoadedLog, branchIndex: number) {
    send({ type: 'load', request: { source: log, title, branchIndex, previews: previewsRef.current } });
  }

  // The page makes no request while a log is open.
  useEffect(preloadDeferredCode, []);

  const { skippedLines = [], reparentedLines = [], isNewer, branches = [] } = loadedLog?.log ?? {};
  const warnings = [
    skippedLines.length > 0 && t('skipped', formatLineList(skippedLines)),
    reparentedLines.length > 0 && t('rejoined', formatLineList(reparentedLines)),
    isNewer && t('newer'),
  ].filter(Boolean);
  return (
    <div className="stack replay">
      {error && (
        <p role="alert" className="status-message bad">
          {error === 'unreadable' ? t(error) : t(error.reason, { line: error.line, mb: MAX_LOG_BYTES / 1e6 })}
        </p>
      )}
      <LogPicker subagentFile={subagentFiles.at(-1)} onOpen={openFile} hasOpenLog={loadedLog !== undefined}>
        {sample && <button onClick={() => openSample(sample)}>{t('sample')}</button>}
      </LogPicker>
      {snapshot.matches('loading') && <progress aria-label={t('reading')} value={fraction} />}
      {warnings.length > 0 && (
        <p role="alert" className="status-message">
          {warnings.join(' ')}
        </p>
      )}
      {loadedLog && branches.length > 1 && (
        <select
          aria-label={t('branch')}
          value={loadedLog.branchIndex}
          onChange={(event) => openBranch(loadedLog, Number(event.target.value))}
        >
          {branches.slice(0, MAX_LISTED_BRANCHES).map(({ turnCount, lastUserText }, index) => (
            <option key={index} value={index}>
              {t(index === 0 ? 'activeBranch' : 'otherBranch', {
                n: index + 1,
                turns: stepperT('turns', { n: turnCount }),
                said: truncateText(lastUserText, 60),
              })}
            </option>
          ))}
        </select>
      )}
      {loadedLog && <SessionView key={loadCount} loadedLog={loadedLog} setSubagentFiles={setSubagentFiles} />}
    </div>
  );
}
