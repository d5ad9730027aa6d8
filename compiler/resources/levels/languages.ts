import { LANGUAGES } from '#lib/progress/level-code.ts';
import type { Level } from '#machines/levels/scenario.ts';
import type { YamlFile } from '../../yaml/yaml-file.ts';
import type { LevelEntry } from './schema.ts';

/** The key of each language in a level file. */
export const LANGUAGE_KEYS = { python: 'python', javascript: 'typescript' } as const;

const listLanguages = (code: LevelEntry['solution']) =>
  code && LANGUAGES.filter((language) => code[LANGUAGE_KEYS[language]] !== undefined);

/** A level has the languages of its `starter`, or else of its `solution`, or else of the `previous` level. */
export function resolveLanguages(
  file: LevelEntry,
  yaml: YamlFile,
  previous?: Level,
): Level['languages'] | undefined {
  const sourceKey = file.starter ? 'starter' : 'solution';
  const languages = listLanguages(file[sourceKey]) ?? previous?.languages ?? [];
  const [firstLanguage, ...otherLanguages] = languages;
  if (!firstLanguage)
    return yaml.addError([sourceKey], `"${sourceKey}" has no code.`, 'Add "python", "typescript" or both.');
  const solutionLanguages = listLanguages(file.solution) ?? languages;
  for (const language of LANGUAGES) {
    const key = LANGUAGE_KEYS[language];
    if (languages.includes(language) !== solutionLanguages.includes(language))
      return yaml.addError(
        [languages.includes(language) ? 'starter' : 'solution', key],
        `Only one of "starter" and "solution" has "${key}".`,
        'Add it to the other, or remove it.',
      );
    if (languages.includes(language) && previous && !previous.languages.includes(language))
      return yaml.addError(
        [sourceKey, key],
        `The previous level, "${file.after}", has no ${key} code to continue from.`,
        `Remove "${key}" here, or add it to that level.`,
      );
  }
  return [firstLanguage, ...otherLanguages];
}
