import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent, useState, type ComponentType } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { WidgetProps } from '#lib/widget-data.ts';
import { VIEW_NAMES } from '#machines/player/machine.ts';
import { parsePlayerState, restrictPlayerState } from '#machines/player/url-codec.ts';
import { Playback } from '#machines/playback/playback.ts';
import { piAgent } from '#machines/simulation/pi-agent.ts';
import type { AgentDefinition } from '#machines/simulation/environment.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { RadioGroup } from '../ui/radio-group.tsx';
import { StepperView, isModeOffered, isViewOffered, type StepperViewProps } from './stepper-view.tsx';
import { usePersistedPlayerState } from './use-persisted-state.ts';
import { usePlayer, type PlayerActor } from './use-player.ts';

export type StepperProps = WidgetProps<'Stepper'> & {
  /** Rendered beside the stepper, with its player. */
  Observer?: ComponentType<{ player: PlayerActor }>;
};

export type FrameProps = StepperViewProps & { id: string };

/** Parts that only some steppers need. They are props, so that other steppers do not load their code. */
export interface OptionalParts {
  agent?: AgentDefinition;
  Frame?: ComponentType<FrameProps>;
}

export default function Stepper({
  id,
  run,
  highlightIndex,
  view,
  views,
  mode,
  hiddenControls,
  isInteractive,
  hasProtocolSwitch,
  agent = piAgent,
  Frame = StepperView,
  Observer,
}: StepperProps & OptionalParts) {
  const t = useTranslator(stepperStrings);
  const [initialPlayback] = useState(() => new Playback({ run, agent, isInteractive }, { mode }));
  const player = usePlayer({ playback: initialPlayback, view });
  usePersistedPlayerState(id, player, (fragment) => {
    const initialState = { stepIndex: 0, view, options: { mode }, userActions: [] };
    const state = parsePlayerState(fragment, id, initialState);
    const controls = {
      views: hiddenControls.includes('tabs')
        ? []
        : VIEW_NAMES.filter((name) => isViewOffered(name, run, hiddenControls)),
      mode: isModeOffered(run, hiddenControls),
      gate: Boolean(isInteractive) && !hiddenControls.includes('gates'),
      protocol: Boolean(hasProtocolSwitch),
      userActions: Boolean(isInteractive),
    };
    return state && restrictPlayerState(state, initialState, controls);
  });

  // In `dev`, an edited run arrives as a new prop. The step index is kept.
  const reload = useEffectEvent(() => {
    const { playback, stepIndex } = player.getSnapshot().context;
    if (playback.source.run === run && playback.source.isInteractive === isInteractive) return;
    player.send({
      type: 'load',
      stepIndex,
      playback: new Playback({ run, agent, isInteractive }, playback.options, playback.userActions),
    });
  });
  useEffect(() => reload(), [run, isInteractive]);

  const usesTextProtocol = useSelector(player, ({ context }) => context.playback.options.usesTextProtocol);
  const switches = hasProtocolSwitch && (
    <RadioGroup
      label={t('protocol')}
      options={[
        [false, t('native')],
        [true, t('asText')],
      ]}
      value={usesTextProtocol ?? false}
      onChange={(asText) => player.send({ type: 'setOptions', options: { usesTextProtocol: asText } })}
    />
  );
  return (
    <>
      <Frame {...{ id, player, highlightIndex, hiddenControls, views, switches }} hasLink />
      {Observer && <Observer player={player} />}
    </>
  );
}
