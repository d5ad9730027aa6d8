import type { ActorRefFrom } from 'xstate';
import type { HighlightIndex } from '#lib/code-lines.ts';
import { growStrings } from '#lib/i18n/grow.ts';
import type { Iteration } from '#machines/grow/iteration.ts';
import type { PlayerEvent, playerMachine } from '#machines/player/machine.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { StepperView } from '../../stepper/stepper-view.tsx';
import { usePlayerActor } from '../../stepper/use-player.ts';
import { RadioGroup } from '../../ui/radio-group.tsx';

interface IterationStepperProps {
  iterations: Iteration[];
  playerActor: ActorRefFrom<typeof playerMachine>;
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
  const player = usePlayerActor(playerActor);
  // `reset` would remove the Escape of an aborted iteration, which the loop has already acted on.
  const send = (event: PlayerEvent) =>
    player.send(event.type === 'reset' ? { type: 'seek', stepIndex: 0 } : event);
  const switches = (
    <RadioGroup
      label={t('iterations')}
      options={iterations.map((_, index) => [index, t('iteration', { n: index + 1 })])}
      value={iterations.findIndex(({ playback }) => playback === player.playback)}
      onChange={onSelect}
    />
  );
  // Full screen would hide the countdown.
  return (
    <StepperView
      player={{ ...player, send }}
      {...{ highlightIndex, switches }}
      hiddenControls={['mode', 'beats', 'fullscreen', 'tabs']}
    />
  );
}
