import { useEffect, useMemo } from 'react';
import { levelWidgetStrings } from '#lib/i18n/level-widget.ts';
import { createEventPlayback } from '#machines/playback/event-playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { StepperView } from '../../stepper/stepper-view.tsx';
import { usePlayer } from '../../stepper/use-player.ts';
import { SourceExcerpt, type SourceExcerptProps } from './source-excerpt.tsx';

/** Plays what the learner's loop did in one scenario. A failed run opens at its last step. */
export function ScenarioStepper({ title, result, path, code }: SourceExcerptProps & { title: string }) {
  const t = useTranslator(levelWidgetStrings);
  const playback = useMemo(() => {
    const { events, exchanges } = result;
    const source = { title, agent: piAgent, exchanges, getEvents: () => events };
    return createEventPlayback(source).extendThrough(events.length);
  }, [title, result]);
  const stepIndex = result.failure ? playback.lastStepIndex : 0;
  const player = usePlayer({ playback, stepIndex, view: 'transcript' });
  const { send } = player;
  useEffect(() => send({ type: 'load', playback, stepIndex }), [send, playback, stepIndex]);
  return (
    <StepperView
      player={player}
      views={['transcript', 'request']}
      hiddenControls={['beats', 'code']}
      feedback={
        <>
          <SourceExcerpt {...{ player, result, path, code }} />
          <small className="replay-scope">
            {result.returnedJson && t('returned', { value: result.returnedJson })} {t('listScope')}
          </small>
        </>
      }
    />
  );
}
