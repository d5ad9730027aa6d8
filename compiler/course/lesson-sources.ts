import { posix } from 'node:path';
import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { readLessonFile } from '../lesson/lesson-file.ts';
import { parseLanguageTag } from '../resources/languages.ts';
import type { readSettings } from '../resources/settings.ts';
import { isReferenced, readConfiguredOutline } from './configured-outline.ts';
import { hasKnownLanguage, type ConfigurationFile } from './language-detection.ts';
import { getLessonRoot, isRepositoryFile, listDirectories, listLessonFiles } from './lesson-files.ts';
import { isSummaryPath, readSummaryFile } from './summary-file.ts';
import { groupTranslations } from './translations.ts';

const listConfigurationFiles = (directory: CourseDirectory): ConfigurationFile[] =>
  directory.listEntries('').flatMap((file) => {
    const tag = parseLanguageTag(/^(?:course|glossary)\.(.+)\.ya?ml$/i.exec(file)?.[1] ?? '');
    return tag ? { file, tag, declaresLanguage: /^course/i.test(file) && hasKnownLanguage(tag) } : [];
  });

/** Reads the lesson files, their languages, and the outline that `course.yaml` or a `SUMMARY.md` gives. */
export function readLessonSources(
  directory: CourseDirectory,
  diagnostics: DiagnosticCollector,
  courseSettings: ReturnType<typeof readSettings>,
) {
  const { settings } = courseSettings;
  const root = getLessonRoot(directory);
  const files = listLessonFiles(directory, settings.exclude);
  const lessonFiles = files
    .filter((file) => !isRepositoryFile(file))
    .flatMap((file) => readLessonFile(directory, file, diagnostics) ?? []);
  const summaryReferences = lessonFiles
    .filter(({ file, data }) => settings.outline === undefined && !data.draft && file.endsWith('SUMMARY.md'))
    .filter(({ file }) => isSummaryPath(posix.relative(root, file).replace(`${settings.language}/`, '')))
    .sort((a, b) => a.file.length - b.file.length)
    .map((summary) => readSummaryFile(summary, diagnostics))
    .find((found) => found !== undefined);
  const references = summaryReferences ?? readConfiguredOutline(courseSettings, directory, diagnostics);

  const filesByName = new Map(lessonFiles.map((lesson) => [lesson.file, lesson]));
  for (const file of files.filter(isRepositoryFile)) {
    const isListed = isReferenced(references, [file, posix.relative(root, file)]);
    const lesson = isListed && readLessonFile(directory, file, diagnostics);
    if (lesson) filesByName.set(file, lesson);
    else if (!isListed && root !== '')
      diagnostics.addWarning(
        getFileStart(file),
        `This file is not published, because "${posix.basename(file)}" is the name of a repository's own file.`,
        `Rename it in lower case to publish it, or add "${posix.basename(file)}" to "exclude" in course.yaml.`,
      );
  }
  const { sources, languages } = groupTranslations(
    files.flatMap((file) => filesByName.get(file) ?? []),
    root,
    { ...settings, configurationFiles: listConfigurationFiles(directory) },
    diagnostics,
  );
  const outlineFile = references[0]?.location.file;
  return {
    sources: sources.filter(({ file }) => file !== outlineFile),
    /** The directory of a `SUMMARY.md` contains the whole book, so it is not a module. */
    bookDirectories: listDirectories(sources.find(({ file }) => file === outlineFile)?.path ?? ''),
    filesByName,
    languages,
    references,
  };
}
