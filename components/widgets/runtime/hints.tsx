import { practiceStrings } from '#lib/i18n/practice.ts';
import { useCourse, useTranslator } from '../../providers/course-provider.tsx';
import { useRecordKey, useValueAt } from '../../providers/progress-provider.tsx';
import { InlineCodeText } from '../../ui/inline-code-text.tsx';

/** Returns the button that reveals `hints` one at a time, and the list of those revealed. */
export function useHints(id: string, hints: string[]) {
  const t = useTranslator(practiceStrings);
  const { store } = useCourse();
  const key = useRecordKey('hints', id);
  const [hintCount = 0, saveHintCount] = useValueAt(key);
  const hintButton = hints.length > 0 && (
    <button
      aria-disabled={hintCount >= hints.length}
      onClick={() =>
        saveHintCount(Math.max(store.getLatest(key)?.value ?? 0, Math.min(hintCount + 1, hints.length)))
      }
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
