import { useMachine } from '@xstate/react';
import { useCallback, useEffect, useRef, type Dispatch, type ReactNode, type SetStateAction } from 'react';
import { replayStrings } from '#lib/i18n/replay.ts';
import { logLoaderMachine } from '#lib/logs/log-loader.ts';
import type { Subagent } from '#lib/logs/subagents/link.ts';
import type { LoadedSession } from '#lib/logs/subagents/load-session.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import { LogView } from './log-view.tsx';
import { useSubagentHistory } from './use-subagent-history.ts';

interface SessionViewProps {
  loadedLog: LoadedSession;
  /** Updates the files of the open subagents, outermost first. */
  setSubagentFiles: Dispatch<SetStateAction<Blob[]>>;
  children?: ReactNode;
}

/** Shows `children` and `loadedLog`, or the subagent opened from it. The hidden parent keeps its step and filters. */
export function SessionView({ loadedLog, setSubagentFiles, children }: SessionViewProps) {
  const t = useTranslator(replayStrings);
  const [snapshot, send] = useMachine(logLoaderMachine);
  const { loadedLog: subagentLog, fraction, error } = snapshot.context;
  const openerRef = useRef<HTMLElement>(null);
  const backButtonRef = useRef<HTMLButtonElement>(null);
  const subagentRef = useRef<Subagent>(undefined);
  const loadSubagent = useCallback(() => {
    const { session, prompt } = subagentRef.current ?? {};
    if (!session) return;
    const { file, subagents } = session;
    // A hidden stepper that is in fullscreen would leave the rest of the page inert.
    if (document.fullscreenElement) void document.exitFullscreen();
    send({ type: 'load', request: { source: file, title: prompt || file.name, branchIndex: 0, subagents } });
  }, [send]);
  const { pushEntry, leaveEntry } = useSubagentHistory((isOpen) => {
    if (!isOpen) send({ type: 'close' });
    else if (!subagentLog) loadSubagent();
  });
  const openSubagent = useCallback(
    (subagent: Subagent, button: HTMLElement) => {
      subagentRef.current = subagent;
      openerRef.current = button;
      pushEntry();
      loadSubagent();
    },
    [pushEntry, loadSubagent],
  );
  useEffect(() => {
    const file = subagentLog && subagentRef.current?.session?.file;
    if (!file) return undefined;
    setSubagentFiles((files) => [...files, file]);
    return () => setSubagentFiles((files) => files.filter((other) => other !== file));
  }, [subagentLog, setSubagentFiles]);
  useEffect(() => {
    const element = subagentLog ? backButtonRef.current : openerRef.current;
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block: subagentLog ? 'start' : 'center' });
  }, [subagentLog]);

  return (
    <>
      {snapshot.matches('loading') && <progress aria-label={t('reading')} value={fraction} />}
      {error && (
        <p role="alert" className="status-message bad">
          {t('unreadable')}
        </p>
      )}
      <div className="stack session" hidden={subagentLog !== undefined}>
        {children}
        <LogView loadedLog={loadedLog} onOpenSubagent={openSubagent} />
      </div>
      {subagentLog && (
        <SessionView loadedLog={subagentLog} setSubagentFiles={setSubagentFiles}>
          <div className="stack subagent-header">
            <button ref={backButtonRef} onClick={leaveEntry}>
              <Icon name="back" /> {t('backToParent')}
            </button>
            <p>
              <b>{t('subagent')}</b> {subagentLog.title}
            </p>
          </div>
        </SessionView>
      )}
    </>
  );
}
