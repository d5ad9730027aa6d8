import { useSelector } from '@xstate/react';
import { memo, type MouseEvent } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Control } from '#lib/widget-data.ts';
import { isAtEnd } from '#machines/player/machine.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';
import { usePlayerPosition, type PlayerActor, type PlayerPosition } from './use-player.ts';

const MIN_VISIBLE_PANEL_HEIGHT = 40;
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
    <button className="square" title={t(action)} onClick={() => send({ type: action })}>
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
        {t('turn', { n: position.playback.getStep(position.stepIndex).turn })}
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
  const isNextDisabled = useSelector(player, ({ context }) => isAtEnd(context));
  // The buttons use `aria-disabled`, because `disabled` would remove the focus.
  const getNavigationProps = (type: 'next' | 'back' | 'reset', isDisabled: boolean) => ({
    'data-go': type,
    'aria-disabled': isDisabled,
    onClick({ currentTarget }: MouseEvent) {
      send(type === 'reset' && keepsUserActions ? { type: 'seek', stepIndex: 0 } : { type });
      // The button moves only if the step would otherwise be entirely below the viewport.
      const root = currentTarget.closest('.stepper');
      if (
        (root?.querySelector('.panel')?.getBoundingClientRect().top ?? 0) >
        innerHeight - MIN_VISIBLE_PANEL_HEIGHT
      )
        root?.scrollIntoView();
    },
    suppressHydrationWarning: true,
  });
  return (
    <div className="controls needs-script">
      <button className="square" title={t('back')} {...getNavigationProps('back', stepIndex === 0)}>
        <Icon name="back" label={t('back')} />
      </button>
      <button className="primary" {...getNavigationProps('next', isNextDisabled)}>
        {t('next')} <Icon name="next" />
      </button>
      {!hiddenControls.includes('play') && (
        <>
          <PlayButton player={player} />
          <SpeedSelect player={player} />
        </>
      )}
      <button
        className="square"
        title={t('reset')}
        {...getNavigationProps('reset', stepIndex === 0 && playback.userActions.length === 0)}
      >
        <Icon name="reset" label={t('reset')} />
      </button>
      {!hiddenControls.includes('scrubber') && (
        <input
          className="scrubber"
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
