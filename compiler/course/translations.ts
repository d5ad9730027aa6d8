import { posix } from 'node:path';
import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { parseLanguageTag } from '../resources/languages.ts';

/** The files of one lesson. */
export interface LessonSource {
  /** Relative to the lesson root, without any language directory or suffix. */
  path: string;
  file: string;
  filesByLanguage: Map<string, string>;
}

interface LanguageSettings {
  language: string;
  /** If it is `undefined`, the languages are detected. */
  languages?: string[];
}

const LANGUAGE_MARKERS = [
  /^(?:(?:translations|i18n|locales)\/)?(?<tag>[^/]+)\/(?=.)/,
  /\.(?<tag>[^./]+)(?=\.[^./]+$)/,
];

const getPathKey = (path: string) =>
  path
    .replace(/\.[^./]+$/, '')
    .normalize('NFC')
    .toLowerCase();

/** Three-letter tags are not detected, because many are also abbreviations. */
const isDetectable = (tag: string) =>
  /^[a-z]{2}(-|$)/.test(tag) && Intl.DateTimeFormat.supportedLocalesOf(tag).length > 0;

/** Returns each way to read `path` as a language and the path of an original. */
const listReadings = (path: string) =>
  LANGUAGE_MARKERS.flatMap((pattern) => {
    const language = parseLanguageTag(pattern.exec(path)?.groups?.tag ?? '');
    return language ? { language, path: path.replace(pattern, '') } : [];
  });

/**
 * Groups `files` by lesson. `start.de.md` and `de/start.md` are translations of `start.md`, `start.en.md` or
 * `en/start.md`. Without `languages`, a tag counts as a language only if one of its files has an original.
 */
export function groupTranslations(
  files: string[],
  root: string,
  settings: LanguageSettings,
  diagnostics: DiagnosticCollector,
): { sources: LessonSource[]; languages: string[] } {
  const isDefault = (tag: string) => tag === settings.language || settings.language.startsWith(`${tag}-`);
  const candidates = files.map((file) => {
    const path = posix.relative(root, file);
    const readings = listReadings(path);
    return {
      file,
      path,
      readings,
      defaultPath: readings.find(({ language }) => isDefault(language))?.path ?? path,
    };
  });
  const originalKeys = new Set(candidates.map(({ defaultPath }) => getPathKey(defaultPath)));
  const detectLanguages = () =>
    candidates
      .flatMap(({ readings }) => readings)
      .filter(({ language, path }) => originalKeys.has(getPathKey(path)) && isDetectable(language))
      .map(({ language }) => language);
  const languages = [...new Set(settings.languages ?? detectLanguages())].filter((tag) => !isDefault(tag));

  const sources: LessonSource[] = [];
  const translations = candidates.flatMap(({ file, path, readings, defaultPath }) => {
    const reading = readings.find(({ language }) => languages.includes(language));
    if (!reading)
      sources.push({ file, path: languages.length > 0 ? defaultPath : path, filesByLanguage: new Map() });
    return reading ? { file, ...reading } : [];
  });
  const sourcesByKey = new Map(sources.map((source) => [getPathKey(source.path), source]));
  for (const { file, language, path } of translations) {
    const filesByLanguage = sourcesByKey.get(getPathKey(path))?.filesByLanguage;
    const duplicateFile = filesByLanguage?.get(language);
    if (!filesByLanguage)
      diagnostics.addWarning(
        getFileStart(file),
        `This translation is not published, because there is no lesson "${path}" in "${settings.language}".`,
        'Give it the name of its original, or list it under "exclude" in course.yaml.',
      );
    else if (duplicateFile)
      diagnostics.addError(
        getFileStart(file),
        `This translation duplicates "${duplicateFile}".`,
        'Remove one of them.',
      );
    else filesByLanguage.set(language, file);
  }
  return { sources, languages };
}
