import { memo } from 'react';
import { StepperView } from '../../stepper/stepper-view.tsx';
import type { PlayerActor } from '../../stepper/use-player.ts';

const HIDDEN_CONTROLS = ['machine', 'beats'] as const;

/** Memoized, so that a change of a lab's setting renders the stepper once, when `player` has loaded the new run. */
export const LabStepper = memo(function LabStepper({ player }: { player: PlayerActor }) {
  return <StepperView player={player} hiddenControls={HIDDEN_CONTROLS} />;
});
