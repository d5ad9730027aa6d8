import { practiceStrings } from '#lib/i18n/practice.ts';
import { useTranslator } from '../../providers/course-provider.tsx';
import { useStoredValue } from '../../providers/progress-provider.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';

/** Returns the button that reveals `hints` one at a time, and the list of those revealed. */
export function useHints(id: string, hints: string[]) {
  const t = useTranslator(practiceStrings);
  const [hintCount = 0, saveHintCount] = useStoredValue('hints', id);
  const hintButton = hints.length > 0 && (
    <button
      aria-disabled={hintCount >= hints.length}
      onClick={() => saveHintCount(Math.min(hintCount + 1, hints.length))}
    >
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
