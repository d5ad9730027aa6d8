import { useRef, useState, type KeyboardEvent } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { playgroundStrings } from '#lib/i18n/playground.ts';
import type { LiveSession } from '#lib/playground/run/session.ts';
import { isDraftActionEnabled, type DraftAction } from '#machines/player/message-draft.ts';
import type { ToolCall, UserMessage } from '#machines/types/events.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { KEYS, onEditorKey } from '../stepper/console/editor.tsx';
import { CallName } from '../stepper/views/call.tsx';

const QUEUE_NAMES = { steer: 'steeringQueue', followUp: 'followUpQueue' } as const;

function Queues({ messages }: { messages: UserMessage[] }) {
  const t = useTranslator(consoleStrings);
  return (
    <div className="queues" aria-live="polite">
      {Object.entries(QUEUE_NAMES).map(([queue, name]) => {
        const queuedMessages = messages.filter(({ via }) => via === queue);
        return (
          <div key={queue} role="group" aria-label={t(name)}>
            <b>{t(name)}</b> {queuedMessages.length === 0 && <small>{t('empty')}</small>}
            {queuedMessages.map(({ id, text }) => (
              <p key={id}>
                <span title={text}>{text}</span>
              </p>
            ))}
          </div>
        );
      })}
    </div>
  );
}

/** After an answer, the buttons ignore input for this long, so that a double click cannot approve the next call too. */
const ANSWER_DEBOUNCE_MS = 600;

/** The buttons stay between questions, so that the focus does too. */
function GateQuestion({ call, onAnswer }: { call?: ToolCall; onAnswer: (isApproved: boolean) => void }) {
  const t = useTranslator(consoleStrings);
  const [hasJustAnswered, setJustAnswered] = useState(false);
  const isDisabled = !call || hasJustAnswered;
  function submitAnswer(isApproved: boolean) {
    if (isDisabled) return;
    setJustAnswered(true);
    setTimeout(setJustAnswered, ANSWER_DEBOUNCE_MS, false);
    onAnswer(isApproved);
  }
  return (
    <div className="gate">
      <div className="actions" data-asking={call && ''}>
        {(['approve', 'deny'] as const).map((action) => (
          <button key={action} aria-disabled={isDisabled} onClick={() => submitAnswer(action === 'approve')}>
            {t(action)}
          </button>
        ))}
        <span aria-live="polite">
          {call && (
            <>
              {t('asks')} <CallName call={call} />
            </>
          )}
        </span>
      </div>
    </div>
  );
}

/**
 * Returns the gate, queues and message box of `session`, and the handler for Pi's keys. `sendPrompt` returns whether a
 * run started. The text is not stored, so that a key pasted into it is not either.
 */
export function useComposer(
  session: LiveSession,
  asksAtGate: boolean,
  sendPrompt: (text: string) => boolean,
) {
  const t = useTranslator(playgroundStrings);
  const consoleT = useTranslator(consoleStrings);
  const [text, setText] = useState('');
  const field = useRef<HTMLTextAreaElement>(null);
  const queuedMessages = session.log.listQueuedMessages();
  const state = { isIdle: !session.log.isRunning, hasQueuedMessages: queuedMessages.length > 0 };

  function performAction(action: DraftAction) {
    if (!isDraftActionEnabled(state, text, action)) return;
    if (action === 'abort' || action === 'takeBack') {
      const returnedTexts = action === 'abort' ? session.abortRun() : session.takeBackMessages();
      return setText([...returnedTexts, text].filter(Boolean).join('\n\n'));
    }
    if (action !== 'clear' && session.log.isRunning) session.enqueueMessage(action, text.trim());
    else if (action !== 'clear' && !sendPrompt(text.trim())) return;
    setText('');
  }

  const renderButton = (action: DraftAction) => (
    <button
      key={action}
      aria-disabled={!isDraftActionEnabled(state, text, action)}
      onClick={() => performAction(action)}
    >
      {consoleT(action === 'steer' && state.isIdle ? 'send' : action)} <kbd aria-hidden>{KEYS[action]}</kbd>
    </button>
  );

  const composer = (
    <>
      {(asksAtGate || session.gatedCall) && (
        <GateQuestion call={session.gatedCall} onAnswer={(isApproved) => session.answerGate(isApproved)} />
      )}
      <Queues messages={queuedMessages} />
      <div className="editor">
        <textarea
          ref={field}
          rows={1}
          aria-label={t('editor')}
          placeholder={t(state.isIdle ? 'promptPlaceholder' : 'steerPlaceholder')}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        {renderButton('steer')}
        <div className="actions">{(['followUp', 'takeBack', 'abort'] as const).map(renderButton)}</div>
      </div>
    </>
  );
  return { composer, field, onKeyDown: (event: KeyboardEvent) => onEditorKey(event, performAction) };
}
