import { memo, useMemo } from 'react';
import { ACTION_LABEL_KEYS, consoleStrings } from '#lib/i18n/console.ts';
import { getUserActionStepIndexes } from '#machines/playback/user-actions.ts';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import { summarizeRun } from '#machines/playback/run-summary.ts';
import { Playback, type PlaybackSource } from '#machines/playback/playback.ts';
import { getGatePattern } from '#machines/simulation/hooks.ts';
import type { ExecutionMode } from '#machines/types/events.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { truncateText } from '../labels.ts';
import type { PlayerActor } from '../use-player.ts';
import { RunSummaryTable } from './outcomes.tsx';

/** Compares each finished attempt with the run without user actions. */
export const Attempts = memo(function Attempts({
  source,
  mode,
  attempts,
  send,
}: Pick<PlayerActor, 'send'> & { attempts: Playback[]; source: PlaybackSource; mode: ExecutionMode }) {
  const t = useTranslator(consoleStrings);
  const baselinePlayback = useMemo(() => new Playback(source, { mode }), [source, mode]);

  function formatAttemptLabel(attempt: Playback): string {
    const stepIndexes = getUserActionStepIndexes(attempt);
    const actionLabels = attempt.userActions.flatMap(({ action }, index) => {
      const actionStepIndex = stepIndexes[index];
      return action === 'approve' || actionStepIndex === undefined
        ? []
        : t('inTurn', { action: t(ACTION_LABEL_KEYS[action]), n: attempt.getStep(actionStepIndex).turn });
    });
    const { gate } = attempt.options;
    return [
      gate === 'ask'
        ? `${t('gate')}: ${t('asked', { n: summarizeRun(attempt).gateAskCount })}`
        : gate && `${t(gate)} “${getGatePattern(source.run, attempt.options)}”`,
      ...actionLabels,
    ]
      .filter(Boolean)
      .join(', ');
  }

  /** Distinguishes attempts that have the same actions in the same turns. */
  function formatAttemptDetails(attempt: Playback): string {
    const stepIndexes = getUserActionStepIndexes(attempt);
    return attempt.userActions
      .flatMap(({ action, text }, index) => {
        if (action === 'approve') return [];
        const stepLabel = t('atStep', { n: (stepIndexes[index] ?? 0) + 1 });
        return text ? `${stepLabel} “${truncateText(text, 30)}”` : stepLabel;
      })
      .join(', ');
  }

  const renderDamageBadge = (attempt: Playback) =>
    getRunOutcome(attempt, attempt.lastStepIndex)?.kind === 'damage' && (
      <span className="badge bad">{t('dataLost')}</span>
    );

  const rows = attempts.map((playback, index) => ({
    summary: summarizeRun(playback),
    name: (
      <>
        <button
          className="plain link"
          onClick={() => send({ type: 'load', playback, stepIndex: playback.lastStepIndex })}
        >
          {index + 1}. {formatAttemptLabel(playback) || t('alone')}
        </button>{' '}
        <small>{formatAttemptDetails(playback)}</small> {renderDamageBadge(playback)}
      </>
    ),
  }));
  return (
    <RunSummaryTable
      t={t}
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
