import { useSelector } from '@xstate/react';
import { useEffect, useState } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { getRecordKey } from '#lib/progress/records.ts';
import { isSharedAttempt } from '#machines/player/machine.ts';
import { isGoalMet } from '#machines/playback/run-summary.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import { useLessonSlug, useProgress } from '../../providers/progress-provider.tsx';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Icon } from '../../ui/icon.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';
import { usePlayerPosition, type PlayerActor } from '../use-player.ts';

const BADGE_CLASSES = { met: 'good', metBefore: 'good', missed: 'bad', open: '' };

/** Judges each goal from the trace when the run ends, and saves those that the learner's own attempt meets. */
function useGoalStates(id: string, player: PlayerActor) {
  const { playback, stepIndex } = usePlayerPosition(player);
  const [store, lessonSlug] = [useProgress(), useLessonSlug()];
  const isOver = playback.hasEnded && stepIndex === playback.lastStepIndex;
  const goalStates = playback.source.run.goals.map((goal) => {
    const key = lessonSlug && getRecordKey('goal', lessonSlug, `${id}/${getGoalId(goal)}`);
    const isSaved = Boolean(key && store?.get(key));
    const isMet = isOver && isGoalMet(goal, playback.trace);
    const state = isMet ? 'met' : isSaved ? 'metBefore' : isOver ? 'missed' : 'open';
    return { goal, key, isSaved, state } as const;
  });
  const isShared = useSelector(player, ({ context }) => isSharedAttempt(context));
  useEffect(() => {
    for (const { key, isSaved, state } of goalStates)
      if (key && state === 'met' && !isSaved && !isShared) store?.save(key, true);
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
      {isShared && current && <p>{t('sharedAttempt')}</p>}
    </div>
  );
}
