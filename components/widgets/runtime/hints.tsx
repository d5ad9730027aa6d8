import { useState } from 'react';
import { practiceStrings } from '#lib/i18n/practice.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';

/** Returns the button that reveals `hints` one at a time, and the list of those revealed. */
export function useHints(hints: string[]) {
  const t = useTranslator(practiceStrings);
  const [hintCount, setHintCount] = useState(0);
  const hintButton = hints.length > 0 && (
    <button aria-disabled={hintCount >= hints.length} onClick={() => setHintCount(hintCount + 1)}>
      {t('hint')}
    </button>
  );
  const hintList = (
    <ol className="backlog" aria-label={t('hints')} aria-live="polite">
      {hints.slice(0, hintCount).map((hint) => (
        <li key={hint}>
          <InlineCodeText text={hint} />
        </li>
      ))}
    </ol>
  );
  return { hintButton, hintList };
}
