import type { Level } from '#machines/levels/scenario.ts';
import type { Language } from '#machines/types/run-script.ts';
import { getCodeKey, getLevelCode } from '../progress/level-code.ts';
import type { ProgressStore } from '../progress/store.ts';
import type { DownloadLevel, LevelFile } from './level-file.ts';

/**
 * `levels` all write one file, and the most advanced is first. Returns `undefined` if none has passed code or a
 * published solution in `language`.
 */
function selectFile(
  store: ProgressStore,
  levels: DownloadLevel[],
  language: Language,
): LevelFile | undefined {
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
  for (const level of levels) {
    const code = level.solution[language];
    if (code !== undefined) return { level, code, status: 'example', draft };
  }
  return undefined;
}

/**
 * Selects the loop and each part: the learner's code that passed the most advanced level, or else the example.
 * The file of `currentLevel` is instead the code in its editor, if that has passed or no version of the file has.
 * An empty editor and a part's starter do not count as the learner's code.
 */
export function selectLevelFiles(
  store: ProgressStore,
  levels: DownloadLevel[],
  currentLevel: Level,
  language: Language,
): LevelFile[] {
  const code = getLevelCode(store, currentLevel, language);
  const isStarter =
    code === '' || (currentLevel.part !== undefined && code === currentLevel.starter[language]);
  const record = store.get(getCodeKey(currentLevel.name, language));
  const sortedLevels = [...levels, currentLevel].toSorted(
    (a, b) => b.previousNames.length - a.previousNames.length,
  );
  return [...Map.groupBy(sortedLevels, ({ part }) => part)].flatMap(([part, partLevels]): LevelFile | [] => {
    const file = selectFile(store, partLevels, language);
    if (part !== currentLevel.part || isStarter) return file ?? [];
    if (record?.value.hasPassed) return { level: currentLevel, code, status: 'passed' };
    if (file?.status !== 'passed') return { level: currentLevel, code, status: 'notPassed' };
    return record && !record.value.isUnedited ? { ...file, draft: code } : file;
  });
}
