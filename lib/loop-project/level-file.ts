import type { Level } from '#machines/levels/scenario.ts';

/** A site file that lists every published level as a `DownloadLevel`. It is saved offline with the exercise runtime. */
export const LEVELS_FILE_PATH = '/python/levels.json';

export type DownloadLevel = Pick<
  Level,
  'name' | 'title' | 'part' | 'fileNames' | 'previousNames' | 'scenarios' | 'solution'
>;

/** The loop or a part, as the archive has it. */
export interface LevelFile {
  level: DownloadLevel;
  code: string;
  /** `passed` and `notPassed` describe the learner's code. */
  status: 'passed' | 'notPassed' | 'example';
  /** The learner's code for the same file that has not passed, if `code` is not that. */
  draft?: string;
}

export const serializeLevels = (levels: Level[]) =>
  JSON.stringify(
    levels.map(({ name, title, part, fileNames, previousNames, scenarios, solution }): DownloadLevel => ({
      name,
      title,
      part,
      fileNames,
      previousNames,
      scenarios,
      solution,
    })),
  );
