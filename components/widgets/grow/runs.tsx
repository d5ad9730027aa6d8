import { useSelector } from '@xstate/react';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { growStrings } from '#lib/i18n/grow.ts';
import type { Iteration } from '#machines/grow/iteration.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { StepperView } from '../../stepper/stepper-view.tsx';
import type { PlayerActor } from '../../stepper/use-player.ts';
import { RadioGroup } from '../../ui/radio-group.tsx';

/** Full screen would hide the countdown, and the grow diagram already contains the agent loop. */
const HIDDEN_CONTROLS = ['mode', 'beats', 'fullscreen', 'tabs', 'diagram'] as const;

interface IterationStepperProps {
  iterations: Iteration[];
  playerActor: PlayerActor;
  highlightIndex: HighlightIndex;
  onSelect: (iterationIndex: number) => void;
}

/** Shows the grow machine's player, with a selector for the iteration that it plays. */
export function IterationStepper({
  iterations,
  playerActor,
  highlightIndex,
  onSelect,
}: IterationStepperProps) {
  const t = useTranslator(growStrings);
  const currentPlayback = useSelector(playerActor, ({ context }) => context.playback);
  const switches = (
    <RadioGroup
      label={t('iterations')}
      options={iterations.map((_, index) => [index, t('iteration', { n: index + 1 })])}
      value={iterations.findIndex(({ playback }) => playback === currentPlayback)}
      onChange={onSelect}
    />
  );
  return (
    <StepperView
      player={playerActor}
      // The loop has already acted on the Escape of an aborted iteration.
      keepsUserActions
      {...{ highlightIndex, switches }}
      hiddenControls={HIDDEN_CONTROLS}
    />
  );
}
