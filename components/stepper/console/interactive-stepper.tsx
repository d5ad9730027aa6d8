import { useSelector } from '@xstate/react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { Icon } from '../../ui/icon.tsx';
import { StepperView } from '../stepper-view.tsx';
import Stepper, { type FrameProps, type OptionalParts, type StepperProps } from '../stepper.tsx';
import { Attempts } from './attempts.tsx';
import { Editor, onEditorKey } from './editor.tsx';
import { Gate } from './gate.tsx';
import { GoalFeedback, Goals, useGoals } from './goals.tsx';
import { Queues } from './queues.tsx';
import { useDraft } from './use-draft.ts';
import { useStoredAttempts } from './use-stored-attempts.ts';
import './console.css';

function ConsoleFrame(props: FrameProps) {
  const t = useTranslator(consoleStrings);
  const { id, player, hiddenControls } = props;
  const { send } = player;
  const playback = useSelector(player, ({ context }) => context.playback);
  const attempts = useSelector(player, ({ context }) => context.attempts);
  const draft = useDraft(id, player);
  const goals = useGoals(id, player);
  useStoredAttempts(id, player);

  function retryAttempt() {
    if (playback.userActions.length === 0) return;
    send({ type: 'retry' });
    const root = document.getElementById(id);
    root?.scrollIntoView();
    root?.querySelector<HTMLElement>('[data-go=next]')?.focus({ preventScroll: true });
  }

  return (
    <StepperView
      {...props}
      onKeyDown={(event) => onEditorKey(event, draft)}
      goals={<Goals {...goals} />}
      feedback={<GoalFeedback {...goals} />}
      composer={
        <div className="composer-pane needs-script">
          {!hiddenControls?.includes('gates') && <Gate player={player} />}
          <Editor draft={draft} offers={playback.source.run.offers} />
        </div>
      }
    >
      <div className="console needs-script">
        <Queues player={player} />
        <Attempts source={playback.source} mode={playback.options.mode} attempts={attempts} send={send} />
        <button aria-disabled={playback.userActions.length === 0} onClick={retryAttempt}>
          <Icon name="reset" /> {t('retry')}
        </button>
      </div>
    </StepperView>
  );
}

export default function InteractiveStepper(props: StepperProps & Pick<OptionalParts, 'agent'>) {
  return <Stepper {...props} Frame={ConsoleFrame} />;
}
