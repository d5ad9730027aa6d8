import { useCallback, useMemo } from 'react';
import { questionStrings } from '#lib/i18n/questions.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { Playback } from '#machines/playback/playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import type { AgentDefinition } from '#machines/simulation/environment.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { StepperView } from '../../stepper/stepper-view.tsx';
import { usePlayer } from '../../stepper/use-player.ts';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { Question } from './question.tsx';

export type WhatNextProps = WidgetProps<'WhatNext'>;

/** A stepper that goes no further than one step until the learner has said what comes next. */
export default function WhatNext({
  id,
  answerId,
  run,
  highlightIndex,
  step,
  choices,
  correctIndex,
  agent = piAgent,
}: WhatNextProps & { agent?: AgentDefinition }) {
  const t = useTranslator(questionStrings);
  const playback = useMemo(() => new Playback({ run, agent }, { mode: 'parallel' }), [run, agent]);
  const player = usePlayer({ playback, view: 'transcript', stepIndex: step - 1, maxStepIndex: step - 1 });
  const { send } = player;
  const onVerdict = useCallback(
    (isRight: boolean) =>
      send({
        type: 'load',
        playback,
        stepIndex: isRight ? step : step - 1,
        maxStepIndex: isRight ? undefined : step - 1,
      }),
    [send, playback, step],
  );
  return (
    <StepperView
      id={id}
      player={player}
      highlightIndex={highlightIndex}
      hiddenControls={['tabs', 'play', 'mode', 'beats', 'scrubber', 'diagram']}
    >
      <Question
        id={`${id}-question`}
        answerId={answerId}
        kind={t('whatNext')}
        options={choices.map((calls, index) =>
          calls.length === 0 ? (
            t('closing')
          ) : (
            <InlineCodeText key={index} text={calls.map((call) => `\`${call}\``).join(' + ')} />
          ),
        )}
        reasons={choices.map((_, index) => t(index === correctIndex ? 'traceAgrees' : 'traceDiffers'))}
        correctIndexes={[correctIndex]}
        onVerdict={onVerdict}
      />
    </StepperView>
  );
}
