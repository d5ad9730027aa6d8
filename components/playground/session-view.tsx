import { useSelector } from '@xstate/react';
import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
  type ReactNode,
} from 'react';
import { ownLoopStrings } from '#lib/i18n/own-loop.ts';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { LiveSession } from '#lib/playground/run/session.ts';
import type { RunPolicy } from '#lib/playground/run/types.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { StepperView } from '../stepper/stepper-view.tsx';
import { usePlayer } from '../stepper/use-player.ts';
import { TranscriptOverridesContext } from '../stepper/views/transcript-overrides.ts';
import { jumpToStepper } from '../stepper/reveal.ts';
import { useRuntimeStatus } from '../widgets/runtime/runtime.tsx';
import { useComposer } from './composer.tsx';
import { LiveResponse } from './live-response.tsx';
import { SessionSummary } from './session-summary.tsx';
import { UsageMeters } from './usage.tsx';

const HIDDEN_CONTROLS = ['beats', 'mode', 'reset', 'speed'] as const;

const renderModelText = (text: string) => text && <p className="message-text">{text}</p>;

/** Returns a player that moves to each new step, unless the reader has stepped back. */
function useFollowingPlayer(playback: Playback) {
  const player = usePlayer({ playback, stepIndex: playback.lastStepIndex, view: 'transcript' });
  useLayoutEffect(() => {
    const { playback: previous, stepIndex } = player.getSnapshot().context;
    if (playback === previous) return;
    const isFollowing = stepIndex === previous.lastStepIndex;
    player.send({ type: 'load', playback, stepIndex: isFollowing ? playback.lastStepIndex : stepIndex });
  }, [player, playback]);
  return player;
}

/** Says why the latest run ended early, if the reader did not end it. */
function EndNotice({ session, onContinue }: { session: LiveSession; onContinue: () => void }) {
  const t = useTranslator(playgroundStrings);
  const { isRunning, trace } = session.log;
  if (isRunning) return null;
  const error = trace.turns.at(-1)?.response?.error;
  const stoppedBy = trace.events.findLast((event) => event.type === 'agent_end')?.stoppedBy;
  const limitText = (stoppedBy === 'steps' || stoppedBy === 'cost') && t(stoppedBy);
  const text = error || limitText || (session.wasInterrupted && t('interrupted'));
  if (!text) return null;
  return (
    <div className="status-message actions run-notice">
      <p role="alert" className={error ? 'bad' : undefined}>
        {text}
      </p>
      <button onClick={onContinue}>{t(error ? 'retry' : 'continue')}</button>
    </div>
  );
}

interface SessionViewProps {
  session: LiveSession;
  policy: RunPolicy;
  /** Returns whether a run started. */
  onStartRun: (prompt?: string) => boolean;
  onDiscard: () => void;
  /** Follows a session in which every request has failed. */
  fallback?: ReactNode;
}

export function SessionView({ session, policy, onStartRun, onDiscard, fallback }: SessionViewProps) {
  const t = useTranslator(playgroundStrings);
  const loopT = useTranslator(ownLoopStrings);
  const { log } = session;
  const playback = useSyncExternalStore(log.subscribe, log.getPlayback);
  const player = useFollowingPlayer(playback);
  const isBehind = useSelector(player, ({ context }) => context.stepIndex < context.playback.lastStepIndex);
  const runtimeStatus = useRuntimeStatus(log.record.workspace.language);
  const overrides = useMemo(
    () => ({ renderModelText, liveResponse: <LiveResponse key="live" log={log} /> }),
    [log],
  );
  const root = useRef<HTMLElement>(null);
  const { composer, field, onKeyDown } = useComposer(session, policy.gate === 'ask', startRun);

  /** Moves the focus into the stepper, where Escape aborts. On a touch device, a focused field opens the keyboard. */
  function focusStepper() {
    const stepper = root.current?.querySelector<HTMLElement>('.stepper');
    (matchMedia('(pointer: fine)').matches ? field.current : stepper)?.focus({ preventScroll: true });
  }

  function seekToStep(stepIndex: number) {
    player.send({ type: 'seek', stepIndex });
    focusStepper();
  }

  function startRun(prompt?: string) {
    const hasStarted = onStartRun(prompt);
    if (hasStarted) seekToStep(playback.lastStepIndex);
    return hasStarted;
  }

  /** A reload loses the model's signed thinking, which an API can require for the tool calls since the last prompt. */
  const continueSession = () => startRun(session.hasStartedRun ? undefined : loopT('continuePrompt'));

  const revealStepper = () => root.current?.querySelector('.stepper')?.scrollIntoView({ block: 'nearest' });
  const revealNewRun = useEffectEvent(() => {
    // A restored session leaves the focus and the scroll position as they are.
    if (!session.hasStartedRun) return;
    revealStepper();
    focusStepper();
  });
  useEffect(() => revealNewRun(), []);

  return (
    <>
      <section ref={root} className="stack" aria-label={t('sessionSection')}>
        <TranscriptOverridesContext value={overrides}>
          <StepperView
            {...{ player, onKeyDown }}
            hiddenControls={HIDDEN_CONTROLS}
            goals={
              <UsageMeters usage={log.getRunUsage()} policy={policy}>
                {runtimeStatus === 'loading' && log.isRunning && <span>{t('loadingRuntime')}</span>}
              </UsageMeters>
            }
            composer={
              <div className="composer-pane">
                <EndNotice session={session} onContinue={continueSession} />
                {isBehind && log.isRunning && (
                  <button onClick={() => seekToStep(playback.lastStepIndex)}>{t('goToLatest')}</button>
                )}
                {composer}
              </div>
            }
          />
        </TranscriptOverridesContext>
        <SessionSummary
          {...{ log, playback, onDiscard }}
          onSeek={(eventIndex) => {
            seekToStep(playback.getEventStepIndex(eventIndex));
            jumpToStepper(root.current);
          }}
        />
      </section>
      {!log.isRunning && log.getUsage().inputTokens === 0 && fallback}
    </>
  );
}
