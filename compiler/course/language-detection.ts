import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { isIndexFile } from './lesson-files.ts';

/** A file whose directory or suffix has the syntax of a language tag. */
export interface TaggedFile {
  file: string;
  language: string;
  /** The path without the tag. */
  path: string;
  /** The title and the body. */
  text: string;
  isDraft: boolean;
  hasOriginal: boolean;
  /** It has an original, and neither is a draft. */
  isPublishedPair: boolean;
  /** It is under `translations/`, or its original has the default language's tag in the same position. */
  hasTranslationLayout: boolean;
}

/** A `course.<tag>.yaml` or a `glossary.<tag>.yaml`. */
export interface ConfigurationFile {
  file: string;
  tag: string;
  /** It is a `course.<tag>.yaml` with a detectable tag, so the language needs no translated lesson. */
  declaresLanguage: boolean;
}

/** The two-letter tags that are also English words, technical abbreviations or source file extensions. */
const AMBIGUOUS_TAGS = new Set(
  'am as be br cs el fa ga gl hi hr ia id is it ki lb ml my no or os pl ps rm sa sc sd se so st su sv sw to'.split(
    ' ',
  ),
);
/** Deprecated tags that translators still use. `Intl` resolves them to `fil` and `he`. */
const ALIAS_TAGS = new Set(['tl', 'iw']);

/** Three-letter tags are not detected, because many are also abbreviations. */
export const hasKnownLanguage = (tag: string) =>
  /^[a-z]{2}(-|$)/.test(tag) && Intl.DateTimeFormat.supportedLocalesOf(tag).length > 0;

/** `in-depth`, `cs-101` and `to-do` are well-formed tags, but `Intl` has no locale for them and resolves a shorter one. */
function isLocale(tag: string) {
  const { language } = new Intl.Locale(tag);
  const { locale } = new Intl.DateTimeFormat(tag).resolvedOptions();
  const defaultRegion = new Intl.Locale(language).maximize().region;
  return ALIAS_TAGS.has(tag) || [locale, `${locale}-${defaultRegion}`].includes(tag);
}

/** Returns whether `files` use the script of the two-letter `tag`, or `undefined` for Latin, which identifies no language. */
function hasNativeScript(tag: string, files: TaggedFile[]): boolean | undefined {
  const { script = 'Latn' } = new Intl.Locale(tag).maximize();
  if (script === 'Latn') return undefined;
  const pattern = new RegExp(String.raw`\p{Script=${script}}{2}`, 'u');
  return files.some(({ text }) => pattern.test(text));
}

function classifyTag(
  tag: string,
  files: TaggedFile[],
  isConfigured: boolean,
): { isLanguage: boolean; isCertain: boolean } {
  if (!hasKnownLanguage(tag) || !files.some(({ hasOriginal }) => hasOriginal))
    return { isLanguage: false, isCertain: true };
  if (isConfigured) return { isLanguage: true, isCertain: true };
  // A region in upper case, as in `es-LA`, suggests a language even if there is no such locale.
  const hasUpperCaseRegion =
    /-[A-Z]{2}$/.test(tag) && files.some(({ file }) => file.replaceAll('_', '-').includes(tag));
  if (!isLocale(tag) && !hasUpperCaseRegion) return { isLanguage: false, isCertain: true };
  if (files.some(({ hasTranslationLayout }) => hasTranslationLayout))
    return { isLanguage: true, isCertain: true };
  const isAmbiguous = AMBIGUOUS_TAGS.has(tag) || !isLocale(tag);
  const isNative = AMBIGUOUS_TAGS.has(tag) ? hasNativeScript(tag, files) : undefined;
  if (isNative !== undefined) return { isLanguage: isNative, isCertain: true };

  // Any module may have an index, so a top-level one is no evidence of a translation. Nor is a draft.
  const matches = files.filter(
    ({ isPublishedPair, path }) => isPublishedPair && (path.includes('/') || !isIndexFile(path)),
  );
  if (!isAmbiguous && matches.length > 0) return { isLanguage: true, isCertain: true };
  const orphanCount = files.filter(({ hasOriginal, isDraft }) => !hasOriginal && !isDraft).length;
  const isLanguage = orphanCount === 0 || orphanCount < matches.length;
  return { isLanguage, isCertain: isLanguage && !isAmbiguous };
}

/** Returns the tags of `files` and of `course.<tag>.yaml` files that are languages, and warns of each ambiguous tag. */
export function detectLanguages(
  files: TaggedFile[],
  configurationFiles: ConfigurationFile[],
  diagnostics: DiagnosticCollector,
): string[] {
  const configuredTags = configurationFiles.map(({ tag }) => tag);
  const results = [...Map.groupBy(files, ({ language }) => language)].map(([tag, taggedFiles]) => ({
    tag,
    file: taggedFiles.find(({ hasOriginal }) => hasOriginal)?.file ?? '.',
    ...classifyTag(tag, taggedFiles, configuredTags.includes(tag)),
  }));
  const languages = [
    ...new Set(
      [
        ...results.filter(({ isLanguage }) => isLanguage),
        ...configurationFiles.filter(({ declaresLanguage }) => declaresLanguage),
      ].map(({ tag }) => tag),
    ),
  ];
  for (const { tag, file, isLanguage } of results.filter(({ isCertain }) => !isCertain)) {
    const otherTags = languages.filter((language) => language !== tag);
    diagnostics.addWarning(
      getFileStart(file),
      `"${tag}" may be a language or part of a name. This file is read as ${isLanguage ? 'a translation' : 'a lesson of its own'}.`,
      `In course.yaml, add "languages: [${[...otherTags, tag].join(', ')}]" if it is a language, or "languages: [${otherTags.join(', ')}]" if it is not.`,
    );
  }
  return languages;
}
