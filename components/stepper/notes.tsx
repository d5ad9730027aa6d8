import { stepperStrings } from '#lib/i18n/stepper.ts';
import { getRunOutcome } from '#machines/playback/outcome.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { InlineCodeText } from '../ui/inline-code-text.tsx';
import { getStepCaption } from './labels.ts';
import { usePlayerPosition, type PlayerActor } from './use-player.ts';
import { getVisibilityAttributes, isFullyPrerendered } from './visibility.ts';

const OUTCOME_TITLE_KEYS = {
  success: 'outcomeSuccess',
  finished: 'outcomeFinished',
  failure: 'outcomeFailure',
  damage: 'outcomeDamage',
  abort: 'outcomeAbort',
  guard: 'outcomeGuard',
} as const;

/** The notes overlap in one grid cell, so the height is constant and no layout shift occurs. */
export function Notes({ player }: { player: PlayerActor }) {
  const { playback, stepIndex } = usePlayerPosition(player);
  const t = useTranslator(stepperStrings);
  const stepIndexes = isFullyPrerendered(playback)
    ? [...playback.steps.keys()]
    : [...new Set([0, 1, 2, stepIndex])];
  return (
    <div className="notes needs-script">
      {stepIndexes.map((noteIndex) => {
        const outcomeKind = getRunOutcome(playback, noteIndex)?.kind;
        return (
          <p
            key={noteIndex}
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
      })}
    </div>
  );
}
