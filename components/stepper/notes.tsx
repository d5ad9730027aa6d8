import { memo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import type { Playback } from '#machines/playback/playback.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { InlineCodeText } from '../ui/inline-code-text.tsx';
import { getPlayheadCaption, getStepCaption } from './labels.ts';
import { usePlayerPosition, type PlayerActor } from './use-player.ts';
import { clampStepIndex, getVisibilityAttributes, isFullyPrerendered } from './visibility.ts';

const OUTCOME_TITLE_KEYS = {
  success: 'outcomeSuccess',
  finished: 'outcomeFinished',
  failure: 'outcomeFailure',
  damage: 'outcomeDamage',
  abort: 'outcomeAbort',
  guard: 'outcomeGuard',
} as const;

const Note = memo(function Note({
  playback,
  noteIndex,
  stepIndex,
}: {
  playback: Playback;
  noteIndex: number;
  stepIndex: number;
}) {
  const t = useTranslator(stepperStrings);
  const outcomeKind = getRunOutcome(playback, noteIndex)?.kind;
  return (
    <p
      {...getVisibilityAttributes(stepIndex, noteIndex)}
      data-beat={playback.getStepBeat(noteIndex)}
      data-back={playback.isRetryStep(noteIndex)}
      data-outcome={outcomeKind}
      data-turn={playback.getStep(noteIndex).turn}
      data-search-ignore={playback.getStepNote(noteIndex) ? undefined : ''}
    >
      {outcomeKind && <b>{t(OUTCOME_TITLE_KEYS[outcomeKind])} </b>}
      <InlineCodeText text={getStepCaption(playback, noteIndex, t)} />
    </p>
  );
});

/** The notes overlap in one grid cell, so the height is constant and no layout shift occurs. */
export const Notes = memo(function Notes({ player }: { player: PlayerActor }) {
  const t = useTranslator(stepperStrings);
  const { playback, stepIndex, eventCount, turn, isBetweenSteps } = usePlayerPosition(player);
  const stepIndexes = isFullyPrerendered(playback)
    ? [...playback.steps.keys()]
    : [...new Set([0, 1, 2, stepIndex])];
  return (
    <div className="notes needs-script" data-part="note">
      {stepIndexes.map((noteIndex) => (
        <Note
          key={noteIndex}
          stepIndex={clampStepIndex(isBetweenSteps ? -1 : stepIndex, noteIndex)}
          {...{ playback, noteIndex }}
        />
      ))}
      {isBetweenSteps && <p data-when="now">{getPlayheadCaption(playback, eventCount, turn, t)}</p>}
    </div>
  );
});
