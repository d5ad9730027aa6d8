import { useState } from 'react';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { HighlightedRun } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { StepperView } from '../stepper/stepper-view.tsx';
import { usePlayer } from '../stepper/use-player.ts';

const HIDDEN_CONTROLS = ['beats'] as const;

export function CapturedRun({ run, highlightIndex }: HighlightedRun) {
  const t = useTranslator(playgroundStrings);
  const [playback] = useState(() => new Playback({ run, agent: piAgent }, { mode: 'parallel' }));
  const player = usePlayer({ playback, view: 'transcript' });
  return (
    <section className="stack" aria-label={t('capturedSection')}>
      <h2>{t('capturedSection')}</h2>
      <p className="muted">{t('capturedNote')}</p>
      <StepperView {...{ player, highlightIndex }} hiddenControls={HIDDEN_CONTROLS} />
    </section>
  );
}
