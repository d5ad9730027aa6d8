import { useSelector } from '@xstate/react';
import type { ReactNode } from 'react';
import type { SnapshotFrom } from 'xstate';
import { growStrings } from '#lib/i18n/grow.ts';
import { getGrowPhase, getGrowStopReason, type GrowSnapshot } from '#machines/grow/machine.ts';
import { COUNTDOWN_MS, type schedulerMachine } from '#machines/grow/scheduler.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import './diagram.css';

type SchedulerSnapshot = SnapshotFrom<typeof schedulerMachine>;

type GrowPart = 'worker' | 'decider' | 'scheduler';

const EDGES = ['handoffEdge', 'continueEdge', 'promptEdge', 'stopEdge', 'cancelEdge'] as const;

/** The status line's string key for each state of the scheduler. */
const STATUS_KEYS = {
  inactive: 'noStatus',
  waiting: 'waiting',
  countdown: 'startsIn',
  due: 'waiting',
  running: 'started',
} as const;

function getActiveElements(snapshot: GrowSnapshot): {
  part?: GrowPart;
  edge?: (typeof EDGES)[number];
} {
  const phase = getGrowPhase(snapshot);
  if (phase === 'ready') return {};
  if (phase === 'working')
    return { part: 'worker', edge: snapshot.context.iterations.length > 1 ? 'promptEdge' : undefined };
  if (phase === 'handedOff') return { part: 'decider', edge: 'handoffEdge' };
  if (phase === 'stopped')
    return { edge: getGrowStopReason(snapshot) === 'redirected' ? 'cancelEdge' : 'stopEdge' };
  return { part: 'scheduler', edge: 'continueEdge' };
}

/** The inner loop, with the turn that the stepper shows while the worker is active. */
function AgentLoop({ snapshot }: { snapshot: GrowSnapshot }) {
  const t = useTranslator(growStrings);
  const player = useSelector(snapshot.children.player, (child) => child?.context);
  const isLive =
    snapshot.matches('working') && player?.playback === snapshot.context.iterations.at(-1)?.playback;
  const turn = isLive ? player?.playback.getStep(player.stepIndex).turn : undefined;
  return (
    <div className="grow-agent-loop">
      <b className="role-assistant">{t('model')}</b>
      <small>{turn ? t('turn', { n: turn }) : t('agentLoop')}</small>
      <b className="role-toolResult">{t('tools')}</b>
    </div>
  );
}

function StatusLine({ scheduler, isPaused }: { scheduler: SchedulerSnapshot; isPaused: boolean }) {
  const t = useTranslator(growStrings);
  const { remainingMs } = scheduler.context;
  const isCountingDown = scheduler.matches('countdown');
  const statusKey = isCountingDown && isPaused ? 'pausedAt' : STATUS_KEYS[scheduler.value];
  return (
    <p className="grow-status-line" role="timer" aria-label={t('statusLine')} data-state={scheduler.value}>
      <small>{t(statusKey === 'pausedAt' ? 'paused' : 'nextRun')}</small>{' '}
      {t(statusKey, { s: t.formatSeconds(remainingMs) })}
      {isCountingDown && <span style={{ scale: `${remainingMs / COUNTDOWN_MS} 1` }} />}
    </p>
  );
}

/** The outer loop (worker, decision, scheduler) around the agent loop. */
export function GrowDiagram({
  snapshot,
  scheduler,
}: {
  snapshot: GrowSnapshot;
  scheduler?: SchedulerSnapshot;
}) {
  const t = useTranslator(growStrings);
  const { iterations, isPaused } = snapshot.context;
  const active = getActiveElements(snapshot);
  const hasDecided = snapshot.matches('scheduled') || snapshot.matches('stopped');
  // A user prompt cancels the scheduled iteration, and does not change the model's decision.
  const verdictKey = iterations.at(-1)?.stopReason ? 'stopVerdict' : 'continueVerdict';

  const renderPart = (part: GrowPart, content: ReactNode) => (
    <div
      className="grow-part"
      data-part={part}
      role="group"
      aria-label={t(`${part}Title`)}
      aria-current={part === active.part}
    >
      <p>
        <b>{t(`${part}Title`)}</b>
        <span className="visually-hidden">
          {t(part)} {part === active.part && t('acting')}
        </span>
      </p>
      {content}
    </div>
  );

  return (
    <div className="grow-diagram" role="group" aria-label={t('parts')}>
      {renderPart(
        'worker',
        <>
          <small>{iterations.length > 0 ? t('iteration', { n: iterations.length }) : t('worker')}</small>
          <AgentLoop snapshot={snapshot} />
        </>,
      )}
      {renderPart(
        'decider',
        hasDecided ? <b className="grow-verdict">{t(verdictKey)}</b> : <small>{t('decider')}</small>,
      )}
      {renderPart('scheduler', scheduler && <StatusLine scheduler={scheduler} isPaused={isPaused} />)}
      {EDGES.map((edge) => (
        <p key={edge} className="grow-edge" data-edge={edge} data-active={edge === active.edge} aria-hidden>
          <span>{t(edge)}</span>
        </p>
      ))}
    </div>
  );
}
