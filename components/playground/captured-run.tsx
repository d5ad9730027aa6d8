import { useState } from 'react';
import type { HighlightedRun } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { StepperView } from '../stepper/stepper-view.tsx';
import { usePlayer } from '../stepper/use-player.ts';

const HIDDEN_CONTROLS = ['beats'] as const;

export function CapturedRun({ run, highlightIndex }: HighlightedRun) {
  const [playback] = useState(() => new Playback({ run, agent: piAgent }, { mode: 'parallel' }));
  const player = usePlayer({ playback, view: 'transcript' });
  return <StepperView {...{ player, highlightIndex }} hiddenControls={HIDDEN_CONTROLS} />;
}
