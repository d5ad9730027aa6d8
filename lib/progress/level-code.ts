import type { Language } from '#machines/types/run-script.ts';
import { getRecordKey } from './records.ts';

/** Takes the place of a lesson's slug in record keys, because a level reads the code of levels in other lessons. */
export const LEVELS_SLUG = '_levels';
export const LANGUAGES = ['python', 'javascript'] as const;

export const getCodeKey = (levelName: string, language: Language) =>
  getRecordKey('answer', LEVELS_SLUG, `${levelName}.${language}`);
