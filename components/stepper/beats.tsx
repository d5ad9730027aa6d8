import { memo } from 'react';
import { stepperStrings } from '#lib/i18n/stepper.ts';
import type { Beat } from '#machines/types/events.ts';
import { useTranslator } from '../providers/course-provider.tsx';

const BEATS = ['you', 'gather', 'act', 'verify', 'done'] as const;

/** Renders the beat indicator. CSS highlights the item that matches an ancestor's `data-beat`. */
export const Beats = memo(function Beats({ current }: { current?: Beat }) {
  const t = useTranslator(stepperStrings);
  return (
    <div className="beats" data-part="beats">
      <span className="retry-edge" aria-hidden>
        <span>{t('wayBack')}</span>
      </span>
      <ol aria-label={t('beats')}>
        {BEATS.map((beat) => (
          <li key={beat} className={beat} aria-current={beat === current ? 'step' : undefined}>
            {t(beat)}
          </li>
        ))}
      </ol>
    </div>
  );
});
