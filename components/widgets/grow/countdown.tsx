import type { RefCallback } from 'react';
import { growStrings } from '#lib/i18n/grow.ts';
import type { GrowEvent } from '#machines/grow/machine.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';

interface CountdownProps {
  canMakeBusy: boolean;
  canStep: boolean;
  redirect: string;
  /** Attached to each element that can unmount while it has the focus. */
  focusFallbackRef: RefCallback<HTMLElement>;
  send: (event: GrowEvent) => void;
}

/** The controls for a scheduled iteration. */
export function CountdownControls({
  canMakeBusy,
  canStep,
  redirect,
  focusFallbackRef,
  send,
}: CountdownProps) {
  const t = useTranslator(growStrings);
  const [text = redirect, setText] = useStoredValue('input', 'grow-redirect');
  const renderButton = (label: string, event: GrowEvent) => (
    <button ref={focusFallbackRef} onClick={() => send(event)}>
      {label}
    </button>
  );
  return (
    <div ref={focusFallbackRef} className="grow-pending" role="group" aria-label={t('counting')}>
      <div>
        {renderButton(t('escape'), { type: 'escape' })}
        {canMakeBusy && renderButton(t('makeBusy'), { type: 'busy' })}
        {canStep && renderButton(t('step'), { type: 'elapse', elapsedMs: 1000 })}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          send({ type: 'prompt', text: text.trim() });
        }}
      >
        {/* Focus pauses the countdown, which would otherwise remove the input during typing. */}
        <input
          aria-label={t('editor')}
          required
          pattern=".*\S.*"
          value={text}
          onFocus={() => send({ type: 'pause' })}
          onChange={(event) => setText(event.target.value)}
        />
        <button>{t('send')}</button>
      </form>
    </div>
  );
}
