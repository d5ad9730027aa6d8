import { shallowEqual, useSelector } from '@xstate/react';
import { useMemo, useState } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { getGoalKey } from '#lib/progress/player-attempts.ts';
import { hasFinished } from '#machines/player/machine.ts';
import { findGoalPrompt } from '#machines/playback/goal-prompt.ts';
import { isGoalMet } from '#machines/playback/run-summary.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import { useLessonSlug, useProgressSelector } from '../../providers/progress-provider.tsx';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Icon } from '../../ui/icon.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import type { PlayerActor } from '../use-player.ts';

const BADGE_CLASSES = { met: 'good', metBefore: 'good', missed: 'bad', open: '' };

/** Judges each goal from the trace when the run ends. A goal that a new prompt can meet stays open. */
function useGoalStates(id: string, player: PlayerActor) {
  const lessonSlug = useLessonSlug();
  const { goals, finishedPlayback, isShared } = useSelector(
    player,
    ({ context }) => ({
      goals: context.playback.source.run.goals,
      finishedPlayback: hasFinished(context) ? context.playback : undefined,
      isShared: context.isShared,
    }),
    shallowEqual,
  );
  // One digit for each goal, so that the selector's result is a primitive.
  const savedFlags = useProgressSelector((store) =>
    goals.map((goal) => (lessonSlug && store.get(getGoalKey(lessonSlug, id, goal)) ? 1 : 0)).join(''),
  );
  const isOver = finishedPlayback !== undefined;
  const remainingPrompts = useMemo(
    () => goals.map((goal) => finishedPlayback && findGoalPrompt(goal, finishedPlayback)),
    [goals, finishedPlayback],
  );
  const goalStates = goals.map((goal, index) => {
    const isMet = isOver && isGoalMet(goal, finishedPlayback.trace);
    const remainingPrompt = remainingPrompts[index];
    const state = isMet
      ? 'met'
      : savedFlags?.[index] === '1'
        ? 'metBefore'
        : isOver && !isShared && !remainingPrompt
          ? 'missed'
          : 'open';
    return { goal, state, remainingPrompt } as const;
  });
  return { goalStates, isOver, isShared };
}

/** Returns the goals and the current one: the one that the learner selected, or else the first that is not met. */
export function useGoals(id: string, player: PlayerActor) {
  const { goalStates, isOver, isShared } = useGoalStates(id, player);
  const [selectedIndex, selectGoal] = useState<number>();
  const [pursuedIndex, setPursuedIndex] = useState(0);
  // A goal that was just met stays on screen until the learner leaves the ending.
  const firstOpenIndex = goalStates.findIndex(({ state }) => state === 'open');
  if (!isOver && firstOpenIndex !== -1 && firstOpenIndex !== pursuedIndex) {
    setPursuedIndex(firstOpenIndex);
    selectGoal(undefined);
  }
  return {
    goalStates,
    currentIndex: selectedIndex ?? pursuedIndex,
    selectGoal,
    isShared,
  };
}

type GoalsProps = ReturnType<typeof useGoals>;

export function Goals({ goalStates, currentIndex, selectGoal }: GoalsProps) {
  const t = useTranslator(consoleStrings);
  if (goalStates.length === 0) return null;
  return (
    <div className="goals">
      <ul aria-label={t('goals')} aria-live="polite">
        {goalStates.map(({ goal, state }, index) => (
          <li key={getGoalId(goal)} aria-current={index === currentIndex}>
            <b>{t('goalNumber', { n: index + 1 })}</b>{' '}
            <span className={`badge ${BADGE_CLASSES[state]}`}>{t(state)}</span>{' '}
            <InlineCodeText text={goal.text} />
          </li>
        ))}
      </ul>
      {goalStates.length > 1 && (
        <button
          className="quiet needs-script"
          title={t('nextGoal')}
          onClick={() => selectGoal((currentIndex + 1) % goalStates.length)}
        >
          {currentIndex + 1}/{goalStates.length} <Icon name="next" label={t('nextGoal')} />
        </button>
      )}
    </div>
  );
}

export function GoalFeedback({ goalStates, currentIndex, isShared }: GoalsProps) {
  const t = useTranslator(consoleStrings);
  const current = goalStates[currentIndex];
  return (
    <div className="goal-feedback" aria-live="polite">
      {current?.state === 'missed' && (
        <p>
          <b>{t('hint')}</b> <InlineCodeText text={current.goal.hint} />
        </p>
      )}
      {current?.state === 'open' && current.remainingPrompt && (
        <p>
          <InlineCodeText text={t('remainingPrompt', { text: current.remainingPrompt })} />
        </p>
      )}
      {isShared && current && <p>{t('sharedAttempt')}</p>}
    </div>
  );
}
