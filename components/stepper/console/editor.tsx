import { useSelector } from '@xstate/react';
import { useRef, type KeyboardEvent } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import { insertOffer, isDraftActionEnabled, type DraftAction } from '#machines/player/message-draft.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';
import type { PlayerActor } from '../use-player.ts';
import { useDraftActions, useEditorState } from './use-draft.ts';

/** Messages are stored in the URL, which limits their length. */
const MAX_MESSAGE_LENGTH = 2000;

export const KEYS = {
  steer: 'Enter',
  followUp: 'Alt+Enter',
  takeBack: 'Alt+Up',
  abort: 'Esc',
  clear: 'Ctrl+C',
};

function getKeyAction({
  key,
  altKey,
  ctrlKey,
  shiftKey,
  target,
  nativeEvent,
}: KeyboardEvent): DraftAction | undefined {
  // Safari ends a composition before the Enter that confirms it, and marks that key with code 229.
  if (nativeEvent.isComposing || nativeEvent.keyCode === 229) return undefined;
  if (key === 'ArrowUp' && altKey) return 'takeBack';
  if (key === 'Escape') return 'abort';
  if (!(target instanceof HTMLTextAreaElement)) return undefined;
  if (key === 'Enter' && !shiftKey) return altKey ? 'followUp' : 'steer';
  if (key.toLowerCase() === 'c' && ctrlKey && target.selectionStart === target.selectionEnd) return 'clear';
}

/** Handles Pi's keys. Escape and Alt+Up work anywhere in the stepper, and the others in the message box. */
export function onEditorKey(event: KeyboardEvent, performAction: (action: DraftAction) => void) {
  const action = getKeyAction(event);
  if (!action || event.defaultPrevented) return;
  event.preventDefault();
  performAction(action);
}

/** The message box, with a button for each of Pi's keys. */
export function Editor({ id, player }: { id: string; player: PlayerActor }) {
  const t = useTranslator(consoleStrings);
  const [text = '', saveText] = useStoredValue('message', id);
  const offers = useSelector(player, ({ context }) => context.playback.source.run.offers);
  const state = useEditorState(player);
  const performAction = useDraftActions(id, player);
  const fieldRef = useRef<HTMLTextAreaElement>(null);

  function selectOffer(offerText: string) {
    saveText(insertOffer(text, offers, offerText));
    // On a touch device, focusing would open the on-screen keyboard.
    if (matchMedia('(pointer: fine)').matches) fieldRef.current?.focus({ preventScroll: true });
  }

  const renderButton = (action: DraftAction) => (
    <button
      key={action}
      aria-disabled={!isDraftActionEnabled(state, text, action)}
      onClick={() => performAction(action)}
    >
      {t(action === 'steer' && state.isIdle ? 'send' : action)} <kbd aria-hidden>{KEYS[action]}</kbd>
    </button>
  );

  return (
    <div className="editor">
      {offers.length > 0 && (
        <div className="offers" role="group" aria-label={t('offers')}>
          <small>{t('offersCaption')}</small>
          {offers.map((offer) => (
            <button key={offer.text} onClick={() => selectOffer(offer.text)}>
              {offer.text}
            </button>
          ))}
        </div>
      )}
      <textarea
        ref={fieldRef}
        rows={1}
        maxLength={MAX_MESSAGE_LENGTH}
        aria-label={t('editor')}
        placeholder={t(offers.length > 0 ? 'placeholder' : 'editor')}
        value={text}
        onChange={(event) => saveText(event.target.value)}
      />
      {renderButton('steer')}
      <div className="actions">{(['followUp', 'takeBack', 'abort', 'clear'] as const).map(renderButton)}</div>
    </div>
  );
}
