import { useSelector } from '@xstate/react';
import { useEffect } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { trackAttempts } from '#lib/progress/player-attempts.ts';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { useLessonSlug } from '../../providers/progress-provider.tsx';
import { Icon } from '../../ui/icon.tsx';
import { scrollToStepper } from '../reveal.ts';
import { StepperView } from '../stepper-view.tsx';
import Stepper, { type FrameProps, type OptionalParts, type StepperProps } from '../stepper.tsx';
import { Attempts } from './attempts.tsx';
import { Editor, onEditorKey } from './editor.tsx';
import { Gate } from './gate.tsx';
import { GoalFeedback, Goals, useGoals } from './goals.tsx';
import { Queues } from './queues.tsx';
import { useDraftActions } from './use-draft.ts';
import './console.css';

function RetryButton({ id, player }: Pick<FrameProps, 'id' | 'player'>) {
  const t = useTranslator(consoleStrings);
  const hasUserActions = useSelector(player, ({ context }) => context.playback.userActions.length > 0);

  function retryAttempt() {
    if (!hasUserActions) return;
    player.send({ type: 'retry' });
    const root = document.getElementById(id);
    scrollToStepper(root);
    root?.querySelector<HTMLElement>('[data-go=next]')?.focus({ preventScroll: true });
  }

  return (
    <button aria-disabled={!hasUserActions} onClick={retryAttempt}>
      <Icon name="reset" /> {t('retry')}
    </button>
  );
}

function ConsoleFrame(props: FrameProps) {
  const { id, player, hiddenControls } = props;
  const { store } = useCourse();
  const lessonSlug = useLessonSlug();
  const performAction = useDraftActions(id, player);
  const goals = useGoals(id, player);
  useEffect(
    () => store.runWhenReady(() => trackAttempts({ player, store, lessonSlug, id })),
    [player, store, lessonSlug, id],
  );

  return (
    <StepperView
      {...props}
      onKeyDown={(event) => onEditorKey(event, performAction)}
      goals={<Goals {...goals} />}
      feedback={<GoalFeedback {...goals} />}
      composer={
        <div className="composer-pane needs-script">
          {!hiddenControls?.includes('gates') && <Gate player={player} />}
          <Queues player={player} />
          <Editor id={id} player={player} />
        </div>
      }
    >
      <div className="console needs-script">
        <Attempts id={id} player={player} />
        <RetryButton id={id} player={player} />
      </div>
    </StepperView>
  );
}

export default function InteractiveStepper(props: StepperProps & Pick<OptionalParts, 'agent'>) {
  return <Stepper {...props} Frame={ConsoleFrame} />;
}
