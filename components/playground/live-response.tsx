import { useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { SessionLog } from '#lib/playground/run/session-log.ts';
import { useTranslator } from '../providers/course-provider.tsx';

/** The panel follows the stream unless the reader has scrolled further than this from the response's end. */
const FOLLOW_DISTANCE_PX = 60;

/** The response that is being streamed. A token re-renders only this component. */
export function LiveResponse({ log }: { log: SessionLog }) {
  const t = useTranslator(stepperStrings);
  const draft = useSyncExternalStore(log.subscribe, () => log.record.draft);
  const item = useRef<HTMLLIElement>(null);
  const previousHeight = useRef(0);
  useLayoutEffect(() => {
    const panel = item.current?.closest('.panel');
    if (!item.current || !panel) return;
    const { bottom, height } = item.current.getBoundingClientRect();
    const overflow = bottom - panel.getBoundingClientRect().bottom + 8;
    if (overflow > 0 && overflow - (height - previousHeight.current) < FOLLOW_DISTANCE_PX)
      panel.scrollTop += overflow;
    previousHeight.current = height;
  });
  return (
    <li ref={item} data-when="now">
      <div className="message role-assistant draft">
        <p className="message-author">
          <b>{t('model')}</b> {`${t('turn', { n: log.trace.turns.length })}, ${t('drafting')}…`}
        </p>
        {draft?.thinking && (
          <details open>
            <summary>{t('thinking')}</summary>
            <p className="message-text muted">{draft.thinking}</p>
          </details>
        )}
        {draft?.text && <p className="message-text">{draft.text}</p>}
      </div>
    </li>
  );
}
