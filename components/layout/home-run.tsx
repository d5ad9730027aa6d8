'use client';

import { useSelector } from '@xstate/react';
import { useEffect, useState } from 'react';
import { Playback } from '#machines/playback/playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { PlayButton, StepCounter } from '../stepper/controls.tsx';
import { LoopDiagram } from '../stepper/diagram/loop-diagram.tsx';
import { Notes } from '../stepper/notes.tsx';
import { usePlayer } from '../stepper/use-player.ts';

const HIDDEN_CONTROLS = ['tokens'] as const;

/** Plays `run` once in the loop diagram. With reduced motion, it waits for the Play button. */
export function HomeRun({ run }: { run: RunScript }) {
  const [playback] = useState(() => new Playback({ run, agent: piAgent }, { mode: 'parallel' }));
  const player = usePlayer({ playback, view: 'transcript' });
  const { send } = player;
  const beat = useSelector(player, ({ context }) => playback.getStepBeat(context.stepIndex));
  useEffect(() => {
    if (!matchMedia('(prefers-reduced-motion: reduce)').matches) send({ type: 'play' });
  }, [send]);
  return (
    <figure className="home-run needs-script" aria-label={run.title} data-beat={beat}>
      <figcaption>
        <PlayButton player={player} />
        <b>{run.title}</b>
        <StepCounter player={player} />
      </figcaption>
      <LoopDiagram player={player} hiddenControls={HIDDEN_CONTROLS} />
      <Notes player={player} />
    </figure>
  );
}
