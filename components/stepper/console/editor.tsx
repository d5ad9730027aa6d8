import { useRef, type KeyboardEvent } from 'react';
import { consoleStrings } from '#lib/i18n/console.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import type { Draft, DraftAction } from './use-draft.ts';

/** Messages are stored in the URL, which limits their length. */
const MAX_MESSAGE_LENGTH = 2000;

const KEYS = { steer: 'Enter', followUp: 'Alt+Enter', takeBack: 'Alt+Up', abort: 'Esc', clear: 'Ctrl+C' };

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
export function onEditorKey(event: KeyboardEvent, draft: Draft) {
  const action = getKeyAction(event);
  if (!action || event.defaultPrevented) return;
  event.preventDefault();
  draft.performAction(action);
}

/** The message box, with a button for each of Pi's keys. */
export function Editor({ draft, offers }: { draft: Draft; offers: RunScript['offers'] }) {
  const t = useTranslator(consoleStrings);
  const fieldRef = useRef<HTMLTextAreaElement>(null);

  function selectOffer(offerText: string) {
    draft.insertOffer(offerText);
    // On a touch device, focusing would open the on-screen keyboard.
    if (matchMedia('(pointer: fine)').matches) fieldRef.current?.focus({ preventScroll: true });
  }

  const renderButton = (action: DraftAction) => (
    <button key={action} aria-disabled={!draft.isEnabled[action]} onClick={() => draft.performAction(action)}>
      {t(action === 'steer' && draft.isIdle ? 'send' : action)} <kbd aria-hidden>{KEYS[action]}</kbd>
    </button>
  );

  return (
    <div className="editor">
      {offers.length > 0 && (
        <div className="offers" role="group" aria-label={t('offers')}>
          {offers.map((offer) => (
            <button key={offer.text} title={offer.text} onClick={() => selectOffer(offer.text)}>
              <span>{offer.text}</span>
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
        value={draft.text}
        onChange={(event) => draft.setText(event.target.value)}
      />
      {renderButton('steer')}
      <div className="actions">{(['followUp', 'takeBack', 'abort', 'clear'] as const).map(renderButton)}</div>
    </div>
  );
}
