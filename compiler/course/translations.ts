import { posix } from 'node:path';
import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { LessonFile } from '../lesson/lesson-file.ts';
import { parseLanguageTag } from '../resources/languages.ts';
import { detectLanguages, type ConfigurationFile } from './language-detection.ts';

/** The files of one lesson. */
export interface LessonSource {
  /** Relative to the lesson root, without any language directory or suffix. */
  path: string;
  /** The value of `path` in a course that has translations, where the default language's tag is removed too. */
  untaggedPath: string;
  file: string;
  filesByLanguage: Map<string, string>;
}

interface LanguageSettings {
  language: string;
  /** If it is `undefined`, the languages are detected. */
  languages?: string[];
  configurationFiles: ConfigurationFile[];
}

const TRANSLATIONS_DIRECTORY_PATTERN = /^(translations|i18n|locales)\//;
const LANGUAGE_MARKERS = [
  /^(?:(?:translations|i18n|locales)\/)?(?<tag>[^/]+)\/(?=.)/,
  /\.(?<tag>[^./]+)(?=\.[^./]+$)/,
];

const getPathKey = (path: string) =>
  path
    .replace(/\.[^./]+$/, '')
    .normalize('NFC')
    .toLowerCase();

/** Returns each way to read `path` as a language and the path of an original. */
const listReadings = (path: string) =>
  LANGUAGE_MARKERS.flatMap((pattern) => {
    const language = parseLanguageTag(pattern.exec(path)?.groups?.tag ?? '');
    return language ? { language, path: path.replace(pattern, '') } : [];
  });

/**
 * Groups `files` by lesson. `start.de.md` and `de/start.md` are translations of `start.md`, `start.en.md` or
 * `en/start.md`. Without `languages`, the tags that are languages are detected.
 */
export function groupTranslations(
  files: LessonFile[],
  root: string,
  settings: LanguageSettings,
  diagnostics: DiagnosticCollector,
): { sources: LessonSource[]; languages: string[] } {
  const isDefault = (tag: string) => tag === settings.language || settings.language.startsWith(`${tag}-`);
  const candidates = files.map(({ file, body, data }) => {
    const path = posix.relative(root, file);
    const readings = listReadings(path);
    return {
      file,
      text: `${data.title ?? ''}\n${body}`,
      isDraft: data.draft === true,
      path,
      readings,
      defaultPath: readings.find(({ language }) => isDefault(language))?.path ?? path,
    };
  });
  const originals = new Map(candidates.map((candidate) => [getPathKey(candidate.defaultPath), candidate]));
  const taggedFiles = candidates.flatMap(({ readings, path: taggedPath, ...lesson }) =>
    readings
      .filter(({ language }) => !isDefault(language))
      .map(({ language, path }) => {
        const original = originals.get(getPathKey(path));
        const isParallel =
          original?.path !== original?.defaultPath &&
          original?.path.split('/').length === taggedPath.split('/').length;
        const hasTranslationLayout = isParallel || TRANSLATIONS_DIRECTORY_PATTERN.test(taggedPath);
        return {
          ...lesson,
          language,
          path,
          hasOriginal: original !== undefined,
          isPublishedPair: original?.isDraft === false && !lesson.isDraft,
          hasTranslationLayout,
        };
      }),
  );
  const configurationFiles = settings.configurationFiles.filter(({ tag }) => !isDefault(tag));
  const languages = [
    ...new Set(settings.languages ?? detectLanguages(taggedFiles, configurationFiles, diagnostics)),
  ].filter((tag) => !isDefault(tag));
  for (const { file, tag, declaresLanguage } of configurationFiles)
    if (declaresLanguage && !languages.includes(tag))
      diagnostics.addWarning(
        getFileStart(file),
        `This file is not used, because "languages" in course.yaml omits "${tag}".`,
        `Set "languages: [${[...languages, tag].join(', ')}]" to publish the language, or move this file out of the course.`,
      );

  // Removing the default language's tag changes slugs, so a draft translation must not cause it.
  const removesDefaultTag = settings.languages
    ? languages.length > 0
    : taggedFiles.some(({ language, isDraft }) => !isDraft && languages.includes(language));
  const sources: LessonSource[] = [];
  const translations = candidates.flatMap(({ file, path, readings, defaultPath }) => {
    const reading = readings.find(({ language }) => languages.includes(language));
    if (!reading)
      sources.push({
        file,
        path: removesDefaultTag ? defaultPath : path,
        untaggedPath: defaultPath,
        filesByLanguage: new Map(),
      });
    return reading ? { file, ...reading } : [];
  });
  const sourcesByKey = new Map(sources.map((source) => [getPathKey(source.untaggedPath), source]));
  for (const { file, language, path } of translations) {
    const filesByLanguage = sourcesByKey.get(getPathKey(path))?.filesByLanguage;
    const duplicateFile = filesByLanguage?.get(language);
    if (!filesByLanguage)
      diagnostics.addWarning(
        getFileStart(file),
        `This translation is not published, because there is no lesson "${path}" in "${settings.language}".`,
        `Give it the name of its original, or list it under "exclude" in course.yaml. If "${language}" is not a language, set "languages: [${languages.filter((tag) => tag !== language).join(', ')}]" there.`,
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
