import { readFileSync } from 'node:fs';
import { hasKnownLanguage } from '#compiler/course/language-detection.ts';
import { loadCourse, type Course } from '#compiler/course/load-course.ts';
import { DiagnosticCollector, UserError } from '#compiler/diagnostics/diagnostics.ts';
import { writeFileAtomically } from '#compiler/fs/atomic-write.ts';
import { isKnownLanguage, parseLanguageTag } from '#compiler/resources/languages.ts';
import { readLanguageSettings, readSettings } from '#compiler/resources/settings.ts';
import { addStringEntries } from '#compiler/resources/string-template.ts';
import { STRING_TABLES } from '#lib/i18n/string-tables.ts';
import type { WidgetName } from '#lib/widget-data.ts';
import { pluralize, printDiagnostics } from '../output.ts';
import { formatDisplayPath, openCourse } from '../paths.ts';

/** The features that show each optional section. Every site can show the other sections. */
const FEATURES_BY_SECTION: Record<string, (WidgetName | 'playground')[]> = {
  questions: ['Question', 'Sort', 'Reveal', 'Predict', 'WhatNext'],
  predictions: ['Predict'],
  variants: ['VariantLab'],
  cost: ['CacheLab', 'SubagentLab', 'RuleLab'],
  gateLab: ['GateLab'],
  grow: ['GrowLoop'],
  practice: ['Exercise', 'Level', 'playground'],
  levels: ['Level', 'playground'],
  levelWidget: ['Level'],
  playground: ['playground'],
  modelErrors: ['playground'],
  ownLoop: ['playground'],
};
/** The log viewer, which every site has, shows these. Few learners see them, so they are listed last. */
const LOG_SECTIONS = ['labs', 'replay', 'diagnosis'];

function listUsedTables({ editions, settings }: Course) {
  const features = new Set([
    ...editions.flatMap(({ pages }) => pages.flatMap(({ widgets }) => Object.keys(widgets))),
    ...(settings.playground ? ['playground'] : []),
  ]);
  return STRING_TABLES.filter(
    ({ name }) => FEATURES_BY_SECTION[name]?.some((feature) => features.has(feature)) ?? true,
  ).toSorted((a, b) => LOG_SECTIONS.indexOf(a.name) - LOG_SECTIONS.indexOf(b.name));
}

export async function runStringsCommand(languageArgument: string, directoryArgument?: string) {
  const directory = openCourse(directoryArgument);
  const language = parseLanguageTag(languageArgument.trim());
  const tagError = new UserError(
    `"${languageArgument}" is not a known language tag. Specify one such as de or pt-BR, or list it under "languages" in course.yaml.`,
  );
  if (!language) throw tagError;
  if (/^en\b/.test(language))
    throw new UserError('The interface is already in English. Specify another language, such as de.');
  function assertNoErrors(diagnostics: DiagnosticCollector) {
    if (diagnostics.errors.length === 0) return;
    printDiagnostics(diagnostics, directory, console.error);
    throw new UserError('The course has errors, so nothing was written. Fix them, and run this again.');
  }

  const course = await loadCourse(directory, { drafts: true });
  assertNoErrors(course.diagnostics);
  const isDefault = `${course.settings.language}-`.startsWith(`${language}-`);
  const isPublished =
    isDefault || course.editions.some(({ siteMetadata }) => siteMetadata.locale.language === language);
  if (!isPublished && !isKnownLanguage(language)) throw tagError;
  const diagnostics = new DiagnosticCollector();
  const { yaml, settings } = isDefault
    ? readSettings(directory, diagnostics)
    : readLanguageSettings(directory, language, diagnostics);
  assertNoErrors(diagnostics);

  const path = directory.toAbsolutePath(yaml?.file ?? `course.${language}.yaml`);
  const tables = listUsedTables(course);
  const { text, addedCount } = addStringEntries(yaml?.text ?? '', tables, language);
  if (addedCount > 0) {
    const hasCrlf = yaml && readFileSync(path).includes('\r\n');
    writeFileAtomically(path, hasCrlf ? text.replaceAll('\n', '\r\n') : text, { flush: true });
  }
  const values = tables.flatMap(({ name, texts }) =>
    Object.keys(texts).map((key) => settings.strings[name]?.[key]),
  );
  console.log(
    `Added ${pluralize(addedCount, 'string')} to ${formatDisplayPath(path)}. ` +
      `Untranslated: ${values.filter((value) => !value).length} of ${values.length}.`,
  );
  if (!isPublished && (course.settings.languages || !hasKnownLanguage(language)))
    console.log(`To publish this language, list "${language}" under "languages" in course.yaml.`);
}
