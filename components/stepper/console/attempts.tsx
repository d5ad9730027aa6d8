import { shallowEqual, useSelector } from '@xstate/react';
import { memo, useMemo } from 'react';
import { ACTION_LABEL_KEYS, consoleStrings } from '#lib/i18n/console.ts';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { getFinishedAttemptLink } from '#lib/progress/player-attempts.ts';
import { getUserActionStepIndexes } from '#machines/playback/user-actions.ts';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import { Playback, type PlaybackSource } from '#machines/playback/playback.ts';
import { getGatePattern } from '#machines/simulation/hooks.ts';
import { hasFinished, type PlayerState } from '#machines/player/machine.ts';
import { parsePlayerState } from '#machines/player/url-codec.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';
import { truncateText } from '../labels.ts';
import type { PlayerActor } from '../use-player.ts';
import { RunSummaryTable } from './outcomes.tsx';

const MAX_LISTED_ATTEMPTS = 100;
const DEFAULT_STATE: PlayerState = {
  stepIndex: 0,
  view: 'transcript',
  options: { mode: 'parallel' },
  userActions: [],
};

/** Each attempt is simulated once. */
const playbacksBySource = new WeakMap<PlaybackSource, Map<string, Playback | undefined>>();

function simulateAttempt(source: PlaybackSource, id: string, link: string): Playback | undefined {
  const playbacks = playbacksBySource.get(source) ?? new Map<string, Playback | undefined>();
  playbacksBySource.set(source, playbacks);
  if (!playbacks.has(link)) {
    const state = parsePlayerState(link, id, DEFAULT_STATE);
    playbacks.set(link, state && new Playback(source, state.options, state.userActions));
  }
  return playbacks.get(link);
}

/** Compares the learner's finished attempts, and one from a link, with the run without user actions. */
export const Attempts = memo(function Attempts({ id, player }: { id: string; player: PlayerActor }) {
  const t = useTranslator(consoleStrings);
  const stepperT = useTranslator(stepperStrings);
  const [savedLinks = []] = useStoredValue('attempts', id);
  const { source, mode, sharedLink, isOver } = useSelector(
    player,
    ({ context }) => ({
      source: context.playback.source,
      mode: context.playback.options.mode,
      isOver: hasFinished(context),
      sharedLink: context.isShared && getFinishedAttemptLink(id, context),
    }),
    shallowEqual,
  );
  const baselinePlayback = useMemo(() => new Playback(source, { mode }), [source, mode]);
  const links = [...new Set([...savedLinks, ...(sharedLink ? [sharedLink] : [])])];

  /** Returns one line for the gate and one for each action. `details` distinguishes equal actions in the same turn. */
  function getAttemptLines(attempt: Playback): { label: string; details?: string }[] {
    const stepIndexes = getUserActionStepIndexes(attempt);
    const actionLines = attempt.userActions.flatMap(({ action, text }, index) => {
      const stepIndex = stepIndexes[index];
      if (action === 'approve' || stepIndex === undefined) return [];
      const stepLabel = t('atStep', { n: stepIndex + 1 });
      return {
        label: t('inTurn', { action: t(ACTION_LABEL_KEYS[action]), n: attempt.getStep(stepIndex).turn }),
        details: text ? `${stepLabel} “${truncateText(text, 30)}”` : stepLabel,
      };
    });
    const { gate } = attempt.options;
    const gateLabel =
      gate === 'ask'
        ? `${t('gate')}: ${t('asked', { n: summarizeRun(attempt).gateAskCount })}`
        : gate && `${t(gate)} “${getGatePattern(source.run, attempt.options)}”`;
    const lines = gateLabel ? [{ label: gateLabel }, ...actionLines] : actionLines;
    return lines.length > 0 ? lines : [{ label: t('alone') }];
  }

  const renderDamageBadge = (attempt: Playback) =>
    getRunOutcome(attempt, attempt.lastStepIndex)?.kind === 'damage' && (
      <span className="badge bad">{t('dataLost')}</span>
    );

  const rows = links.flatMap((link, index) => {
    const playback = index >= links.length - MAX_LISTED_ATTEMPTS && simulateAttempt(source, id, link);
    if (!playback || !playback.hasEnded) return [];
    const openAttempt = () =>
      link !== sharedLink && player.send({ type: 'load', playback, stepIndex: playback.lastStepIndex });
    const name = (
      <>
        <button className="plain" onClick={openAttempt}>
          {getAttemptLines(playback).map(({ label, details }, lineIndex) => (
            <span key={lineIndex} className="attempt-line">
              <span className="link">{lineIndex === 0 ? `${index + 1}. ${label}` : label}</span>{' '}
              {details && <small>{details} </small>}
            </span>
          ))}
        </button>
        {renderDamageBadge(playback)}
      </>
    );
    return { name, summary: summarizeRun(playback) };
  });
  // The run that is left alone would give away its ending.
  if (rows.length === 0 && !isOver) return null;
  return (
    <RunSummaryTable
      t={t}
      stepperT={stepperT}
      first="attempt"
      rows={[
        ...(baselinePlayback.hasEnded
          ? [
              {
                name: (
                  <>
                    {t('alone')} {renderDamageBadge(baselinePlayback)}
                  </>
                ),
                summary: summarizeRun(baselinePlayback),
              },
            ]
          : []),
        ...rows,
      ]}
    />
  );
});
