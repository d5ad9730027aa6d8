import { getCodeKey, LANGUAGES } from '../../progress/level-code.ts';
import type { ProgressStore } from '../../progress/store.ts';

const ENTRY_PATTERNS = { python: /\bdef run_agent\b/, javascript: /\brunAgent\b/ };

/** Returns the learner's code for each level that asks for a loop. */
export function listSavedLoops(store: ProgressStore) {
  const levels = new Set(store.listKeys().flatMap((key) => /^code:(.+)\/\w+$/.exec(key)?.[1] ?? []));
  return [...levels].sort().flatMap((level) =>
    LANGUAGES.flatMap((language) => {
      const key = getCodeKey(level, language);
      const code = store.get(key)?.value.text ?? '';
      return ENTRY_PATTERNS[language].test(code) ? { key, level, language, code } : [];
    }),
  );
}
