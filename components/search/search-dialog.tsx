import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { clientLayoutStrings } from '#lib/i18n/layout-client.ts';
import { useTranslator } from '../providers/course-provider.tsx';
import { Icon } from '../ui/icon.tsx';

/** Renders the input before the index has loaded, so that no keystroke is lost. */
export function SearchDialog({
  onClose,
  children,
}: {
  onClose: () => void;
  children: (query: string, isSubmitted: boolean) => ReactNode;
}) {
  const t = useTranslator(clientLayoutStrings);
  const dialog = useRef<HTMLDialogElement>(null);
  const [{ query, isSubmitted }, setInput] = useState({ query: '', isSubmitted: false });
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, a')];
    const at = stops.indexOf(event.target as HTMLElement);
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') close();
    if (event.key === 'Enter' && at === 0) setInput({ query, isSubmitted: true });
    if (!move) return;
    event.preventDefault();
    stops[at + move]?.focus();
  }

  return (
    <dialog
      ref={dialog}
      className="search"
      aria-label={t('search')}
      onClose={onClose}
      onKeyDown={onKeyDown}
      onClick={(event) => event.target === event.currentTarget && close()}
    >
      <div>
        <div className="actions">
          <input
            type="search"
            aria-label={t('search')}
            placeholder={t('searchHint')}
            value={query}
            onChange={(event) => setInput({ query: event.target.value, isSubmitted: false })}
          />
          <button className="quiet square" onClick={close}>
            <Icon name="close" label={t('close')} />
          </button>
        </div>
        {children(query, isSubmitted)}
      </div>
    </dialog>
  );
}
