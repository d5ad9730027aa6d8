import { useMachine } from '@xstate/react';
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import { replayStrings } from '#lib/i18n/replay.ts';
import { logLoaderMachine } from '#lib/logs/log-loader.ts';
import type { Subagent } from '#lib/logs/subagents/link.ts';
import type { LoadedSession } from '#lib/logs/subagents/load-session.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import { LogView } from './log-view.tsx';

/** Shows `children` and `loadedLog`, or the subagent opened from it. The hidden parent keeps its step and filters. */
export function SessionView({ loadedLog, children }: { loadedLog: LoadedSession; children?: ReactNode }) {
  const t = useTranslator(replayStrings);
  const [snapshot, send] = useMachine(logLoaderMachine);
  const { loadedLog: subagentLog, fraction, error } = snapshot.context;
  const openerRef = useRef<HTMLElement>(null);
  const backButtonRef = useRef<HTMLButtonElement>(null);
  const openSubagent = useCallback(
    ({ session, prompt }: Subagent, button: HTMLElement) => {
      if (!session) return;
      const { file, subagents } = session;
      openerRef.current = button;
      // A hidden stepper that is in fullscreen would leave the rest of the page inert.
      if (document.fullscreenElement) void document.exitFullscreen();
      send({
        type: 'load',
        request: { source: file, title: prompt || file.name, branchIndex: 0, subagents },
      });
    },
    [send],
  );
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
        <SessionView loadedLog={subagentLog}>
          <div className="stack subagent-header">
            <button ref={backButtonRef} onClick={() => send({ type: 'close' })}>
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
