import { useSelector } from '@xstate/react';
import { memo, type MouseEvent } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Control } from '#lib/widget-data.ts';
import { isAtEnd } from '#machines/player/machine.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import { revealCurrentStep } from './reveal.ts';
import { usePlayerPosition, type PlayerActor, type PlayerPosition } from './use-player.ts';

const SPEEDS = [0.5, 1, 2, 4];

/** Returns the step count, or a placeholder if the run is infinite or is waiting for the learner. */
export function formatStepCount({ playback, maxStepIndex = Infinity }: PlayerPosition) {
  if (!playback.isComplete) return '∞';
  return playback.hasEnded && !(playback.source.isLearnerControlled && maxStepIndex < playback.lastStepIndex)
    ? playback.lastStepIndex + 1
    : '…';
}

export const PlayButton = memo(function PlayButton({ player }: { player: PlayerActor }) {
  const { send } = player;
  const isPlaying = useSelector(player, (snapshot) => snapshot.matches('playing'));
  const t = useTranslator(stepperStrings);
  const action = isPlaying ? 'pause' : 'play';
  return (
    <button
      className="square"
      title={t(action)}
      data-part={isPlaying ? undefined : 'play'}
      onClick={({ currentTarget }) => {
        revealCurrentStep(currentTarget.closest('.stepper'));
        send({ type: action });
      }}
    >
      <Icon name={action} label={t(action)} />
    </button>
  );
});

const SpeedSelect = memo(function SpeedSelect({ player }: { player: PlayerActor }) {
  const t = useTranslator(stepperStrings);
  const speed = useSelector(player, ({ context }) => context.speed);
  return (
    <select
      aria-label={t('speed')}
      title={t('speed')}
      data-part="speed"
      value={speed}
      onChange={(event) => player.send({ type: 'setSpeed', speed: Number(event.target.value) })}
    >
      {SPEEDS.map((option) => (
        <option key={option} value={option}>{`${option}×`}</option>
      ))}
    </select>
  );
});

/** The inline script fills the `data-counter` and `data-turn-label` templates until hydration. */
export function StepCounter({ player }: { player: PlayerActor }) {
  const t = useTranslator(stepperStrings);
  const position = usePlayerPosition(player);
  const stepLabel = t('counter', { total: formatStepCount(position) });
  return (
    <p className="step-counter">
      <span data-counter={stepLabel} suppressHydrationWarning>
        {stepLabel.replace('{n}', `${position.stepIndex + 1}`)}
      </span>
      <span data-turn-label={t('turn')} suppressHydrationWarning>
        {t('turn', { n: position.turn })}
      </span>
    </p>
  );
}

export const Controls = memo(function Controls({
  player,
  hiddenControls,
  keepsUserActions,
}: {
  player: PlayerActor;
  hiddenControls: readonly Control[];
  keepsUserActions?: boolean;
}) {
  const t = useTranslator(stepperStrings);
  const { send } = player;
  const { playback, stepIndex } = usePlayerPosition(player);
  const isAtStart = useSelector(player, ({ context }) => context.stepIndex === 0 && !context.playhead);
  const isNextDisabled = useSelector(player, ({ context }) => isAtEnd(context));
  // The buttons use `aria-disabled`, because `disabled` would remove the focus.
  const getNavigationProps = (type: 'next' | 'back' | 'reset', isDisabled: boolean) => ({
    'data-go': type,
    'aria-disabled': isDisabled,
    onClick({ currentTarget }: MouseEvent) {
      revealCurrentStep(currentTarget.closest('.stepper'));
      send(type === 'reset' && keepsUserActions ? { type: 'seek', stepIndex: 0 } : { type });
    },
    suppressHydrationWarning: true,
  });
  return (
    <div className="controls needs-script">
      <button className="square" title={t('back')} {...getNavigationProps('back', isAtStart)}>
        <Icon name="back" label={t('back')} />
      </button>
      <button className="primary" {...getNavigationProps('next', isNextDisabled)}>
        {t('next')} <Icon name="next" />
      </button>
      {!hiddenControls.includes('play') && <PlayButton player={player} />}
      {!hiddenControls.includes('play') && !hiddenControls.includes('speed') && (
        <SpeedSelect player={player} />
      )}
      {!hiddenControls.includes('reset') && (
        <button
          className="square"
          data-part="reset"
          title={t('reset')}
          {...getNavigationProps('reset', isAtStart && playback.userActions.length === 0)}
        >
          <Icon name="reset" label={t('reset')} />
        </button>
      )}
      {!hiddenControls.includes('scrubber') && (
        <input
          className="scrubber"
          data-part="scrubber"
          type="range"
          aria-label={t('scrubber')}
          min={1}
          max={playback.getSeekLimit(stepIndex) + 1}
          value={stepIndex + 1}
          onChange={(event) => send({ type: 'seek', stepIndex: event.target.valueAsNumber - 1 })}
        />
      )}
      <StepCounter player={player} />
    </div>
  );
});
