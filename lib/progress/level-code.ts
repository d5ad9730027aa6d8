import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import { getKind, getRecordKey, type DisplacementReason, type RecordKey } from './records.ts';
import type { ProgressStore } from './store.ts';

export const LANGUAGES = ['python', 'javascript'] as const;
export const LANGUAGE_NAMES: Record<Language, string> = { python: 'Python', javascript: 'TypeScript' };
export const LANGUAGE_KEY: RecordKey<'setting'> = 'setting:language';

/** The key has no lesson, because a level reads the code of levels in other lessons. */
export const getCodeKey = (levelName: string, language: Language) =>
  getRecordKey('code', levelName, language);

/** Returns the language that the learner selected, or else the one in which they last wrote: up to this level, or in any. */
function getPreferredLanguage(store: ProgressStore, { name, previousNames }: Level): Language {
  const [pythonTime = 0, javaScriptTime = 0] = LANGUAGES.map(
    (language) =>
      [name, ...previousNames].map((levelName) => store.get(getCodeKey(levelName, language))).find(Boolean)
        ?.savedAt,
  );
  const selectedLanguage = LANGUAGES.find((language) => language === store.get(LANGUAGE_KEY)?.value);
  if (selectedLanguage) return selectedLanguage;
  if (pythonTime || javaScriptTime) return javaScriptTime > pythonTime ? 'javascript' : 'python';
  const [latestKey] = [...store.listKeys()]
    .filter((key) => getKind(key) === 'code')
    .sort((a, b) => (store.get(b)?.savedAt ?? 0) - (store.get(a)?.savedAt ?? 0));
  return latestKey?.endsWith('/javascript') ? 'javascript' : 'python';
}

export const getLevelLanguage = (store: ProgressStore, level: Level) =>
  level.languages.length === 1 ? level.languages[0] : getPreferredLanguage(store, level);

export const getPreviousLevelCode = (
  store: ProgressStore,
  { previousNames: [name] }: Level,
  language: Language,
) => (name === undefined ? undefined : store.get(getCodeKey(name, language))?.value.text);

/** A level starts as the learner's code for the previous one, or else as the starter. */
export const getLevelCode = (store: ProgressStore, level: Level, language: Language) =>
  store.get(getCodeKey(level.name, language))?.value.text ??
  getPreviousLevelCode(store, level, language) ??
  level.starter[language] ??
  '';

/** Whether `getLevelCode` falls back to a starter that solves the previous level. */
export const isPreviousCodeMissing = (store: ProgressStore, level: Level, language: Language) =>
  level.previousNames.length > 0 &&
  !store.get(getCodeKey(level.name, language)) &&
  getPreviousLevelCode(store, level, language) === undefined;

/** Saves `text`, which counts as passed if the same text has passed before. */
export function saveLevelCode(
  store: ProgressStore,
  level: Level,
  language: Language,
  text: string,
  reason?: DisplacementReason,
) {
  // Otherwise the preference would be inferred from code whose language the learner did not select.
  if (level.languages.length === 1 && !store.get(LANGUAGE_KEY))
    store.save(LANGUAGE_KEY, getPreferredLanguage(store, level));
  const key = getCodeKey(level.name, language);
  const record = store.get(key);
  const hasPassed = [record, ...(record?.versions ?? [])].some(
    (saved) => saved?.value.hasPassed && saved.value.text === text,
  );
  const isUnedited =
    text === level.starter[language] || text === getPreviousLevelCode(store, level, language);
  store.save(key, { text, hasPassed: hasPassed || undefined, isUnedited: isUnedited || undefined }, reason);
}

/** Records that `text` passed. If the learner has edited it during the grading, it is kept as a version. */
export function savePassedCode(store: ProgressStore, key: RecordKey<'code'>, text: string) {
  const current = store.getLatest(key);
  const value = { text, hasPassed: true as const };
  if (!current || current.value.text === text) return store.save(key, value);
  const version = { savedAt: Date.now(), value, reason: 'edit' as const };
  store.put(key, { ...current, versions: [...(current.versions ?? []), version] });
}

/** Returns 0 for a level that has not been passed. A pass without a `revision` record precedes every added scenario. */
export const countScenariosSincePass = (
  store: ProgressStore,
  { addedScenarioCount }: Level,
  goalKey: RecordKey<'goal'>,
  revisionKey: RecordKey<'revision'>,
) => (store.get(goalKey) ? Math.max(0, addedScenarioCount - (store.get(revisionKey)?.value ?? 0)) : 0);
