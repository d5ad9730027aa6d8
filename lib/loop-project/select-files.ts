import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import { getCodeKey, getLevelCode } from '../progress/level-code.ts';
import type { ProgressStore } from '../progress/store.ts';
import type { DownloadLevel, LevelFile } from './level-file.ts';

/** `levels` all write one file, and the most advanced is first. */
function selectFile(
  store: ProgressStore,
  levels: [DownloadLevel, ...DownloadLevel[]],
  language: Language,
): LevelFile {
  let draft: string | undefined;
  for (const level of levels) {
    const record = store.get(getCodeKey(level.name, language));
    if (!record) continue;
    const { text, hasPassed, isUnedited } = record.value;
    if (!hasPassed && !isUnedited) draft ??= text;
    const passedVersion = [record, ...(record.versions ?? []).toSorted((a, b) => b.savedAt - a.savedAt)].find(
      ({ value }) => value.hasPassed,
    );
    if (passedVersion) return { level, code: passedVersion.value.text, status: 'passed', draft };
  }
  return { level: levels[0], code: levels[0].solution[language], status: 'example', draft };
}

/**
 * Selects the loop and each part: the learner's code that passed the most advanced level, or else the example.
 * The file of `currentLevel` is instead the code in its editor, if that has passed or no version of the file has.
 * A part's starter does not count as the learner's code.
 */
export function selectLevelFiles(
  store: ProgressStore,
  levels: DownloadLevel[],
  currentLevel: Level,
  language: Language,
): LevelFile[] {
  const code = getLevelCode(store, currentLevel, language);
  const isStarter = currentLevel.part !== undefined && code === currentLevel.starter[language];
  const record = store.get(getCodeKey(currentLevel.name, language));
  const sortedLevels = [...levels, currentLevel].toSorted(
    (a, b) => b.previousNames.length - a.previousNames.length,
  );
  return [...Map.groupBy(sortedLevels, ({ part }) => part)].map(([part, partLevels]) => {
    const file = selectFile(store, partLevels as [DownloadLevel], language);
    if (part !== currentLevel.part || isStarter) return file;
    if (record?.value.hasPassed) return { level: currentLevel, code, status: 'passed' };
    if (file.status !== 'passed') return { level: currentLevel, code, status: 'notPassed' };
    return record && !record.value.isUnedited ? { ...file, draft: code } : file;
  });
}
