import { useSelector } from '@xstate/react';
import { useCallback, useLayoutEffect, useRef } from 'react';
import { growStrings } from '#lib/i18n/grow.ts';
import {
  getGrowPhase,
  getGrowStopReason,
  type GrowEvent,
  type GrowSnapshot,
} from '#machines/grow/machine.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Icon } from '../../ui/icon.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { CountdownControls } from './countdown.tsx';
import { GrowDiagram } from './diagram.tsx';
import { IterationSummary } from './reports.tsx';

/** For each state: the string key of its message, and the primary button's string key, icon and event. */
const STATES = {
  ready: { message: 'atReady', label: 'start', icon: 'next', eventType: 'advance' },
  working: { message: 'atWorking', label: 'finish', icon: 'next', eventType: 'finishRun' },
  handedOff: { message: 'atHandedOff', label: 'decide', icon: 'next', eventType: 'advance' },
  closing: { message: 'atClosing', label: 'settle', icon: 'next', eventType: 'advance' },
  counting: { message: 'atCountdown', label: 'pause', icon: 'pause', eventType: 'pause' },
  paused: { message: 'atPaused', label: 'resume', icon: 'play', eventType: 'resume' },
  busy: { message: 'atBusy', label: 'makeIdle', icon: 'next', eventType: 'settled' },
  stopped: { message: 'atStopped', label: 'showProof', icon: 'next', eventType: undefined },
  cancelled: { message: 'atStopped', label: 'showCancelSummary', icon: 'next', eventType: undefined },
} as const;

const ESCAPE_MESSAGES = { abortedAnswer: 'abortedAnswer', notCancelled: 'escaped' } as const;

function getPanelState(snapshot: GrowSnapshot, isAgentIdle: boolean): keyof typeof STATES {
  const phase = getGrowPhase(snapshot);
  if (getGrowStopReason(snapshot) === 'redirected') return 'cancelled';
  if (phase !== 'between') return phase;
  if (!isAgentIdle) return 'busy';
  return snapshot.context.isPaused ? 'paused' : 'counting';
}

function getHeadlineKey(snapshot: GrowSnapshot) {
  const { escapeEffect } = snapshot.context;
  if (!snapshot.matches('scheduled')) return getGrowStopReason(snapshot);
  return escapeEffect ? ESCAPE_MESSAGES[escapeEffect] : 'goOn';
}

function isInViewport(element: Element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && Math.floor(bottom) <= innerHeight;
}

interface ControlPanelProps {
  snapshot: GrowSnapshot;
  redirect: string;
  send: (event: GrowEvent) => void;
  onShowProof: () => void;
}

/** The diagram, the decision, the countdown and the primary button, in a block of fixed height. */
export function ControlPanel({ snapshot, redirect, send, onShowProof }: ControlPanelProps) {
  const t = useTranslator(growStrings);
  const scheduler = useSelector(snapshot.children.scheduler, (child) => child);
  const panelRef = useRef<HTMLDivElement>(null);
  const primaryButtonRef = useRef<HTMLButtonElement>(null);
  const { context } = snapshot;
  const state = getPanelState(snapshot, scheduler?.context.isIdle ?? true);
  const { message, label, icon, eventType } = STATES[state];
  const headlineKey = getHeadlineKey(snapshot);
  const isDecisionHeadline = snapshot.matches('scheduled')
    ? context.escapeEffect === undefined
    : headlineKey !== 'redirected';
  const isCountingDown = scheduler?.matches('countdown') ?? false;

  const focusFallbackRef = useCallback(
    (element: HTMLElement | null) => () => {
      if (element?.contains(document.activeElement)) primaryButtonRef.current?.focus({ preventScroll: true });
    },
    [],
  );

  // The stepper's Next button also starts the countdown, and this panel can then be outside the viewport.
  useLayoutEffect(() => {
    const panel = panelRef.current;
    if (!isCountingDown || !panel) return;
    if (panel.querySelectorAll('[role=timer], form').values().every(isInViewport)) return;
    panel.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    primaryButtonRef.current?.focus({ preventScroll: true });
  }, [isCountingDown]);

  return (
    <div ref={panelRef} className="grow-panel">
      <GrowDiagram snapshot={snapshot} scheduler={scheduler} />
      <div className="grow-controls">
        <p role="status" className="status-message">
          {headlineKey && (
            <b>
              {isDecisionHeadline && t('decision')} <InlineCodeText text={t(headlineKey)} />{' '}
            </b>
          )}
          {t(message, { n: context.iterations.length })}
        </p>
        {snapshot.matches('scheduled') ? (
          <CountdownControls
            canMakeBusy={state === 'counting' || state === 'paused'}
            canStep={isCountingDown && context.isPaused}
            {...{ redirect, focusFallbackRef, send }}
          />
        ) : (
          <IterationSummary context={context} phase={getGrowPhase(snapshot)} />
        )}
        <button
          ref={primaryButtonRef}
          className="primary needs-script"
          onClick={() => (eventType ? send({ type: eventType }) : onShowProof())}
        >
          {t(label)} <Icon name={icon} />
        </button>
      </div>
    </div>
  );
}
