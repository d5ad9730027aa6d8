import { basename, posix } from 'node:path';
import { z } from 'zod';
import type { DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { deriveTitle, slugify, stripOrderPrefix } from '../fs/names.ts';
import { readLessonFile } from '../lesson/lesson-file.ts';
import type { readSettings } from '../resources/settings.ts';
import { readYaml } from '../yaml/yaml-collection.ts';
import { readConfiguredOutline } from './configured-outline.ts';
import { getLessonRoot, isIndexFile, isRepositoryFile, listLessonFiles } from './lesson-files.ts';
import { sortLessons } from './lesson-order.ts';
import type { OutlineEntry } from './outline-entry.ts';
import { getPathNames, resolveSlugCollisions } from './slugs.ts';
import { groupTranslations, type LessonSource } from './translations.ts';

/** Docusaurus's settings for a directory. */
const categorySchema = z.looseObject({ label: z.string().optional(), position: z.number().optional() });

const listDirectories = (path: string) =>
  path
    .split('/')
    .slice(0, -1)
    .map((_, index, names) => names.slice(0, index + 1).join('/'));

/** Returns, for each directory of `sources`, its number of lessons and the settings of its `_category_` file. */
function readDirectories(
  sources: LessonSource[],
  directory: CourseDirectory,
  diagnostics: DiagnosticCollector,
) {
  const directories = new Map<string, z.output<typeof categorySchema> & { lessonCount: number }>();
  for (const { path, file } of sources)
    for (const [index, directoryPath] of listDirectories(path).reverse().entries()) {
      const readCategory = () => {
        const parent = posix.join(file, '../'.repeat(index + 1));
        const name = directory.listEntries(parent).find((entry) => /^_category_\.(json|ya?ml)$/.test(entry));
        return {
          ...(name && readYaml(directory, posix.join(parent, name), diagnostics)?.parse(categorySchema)),
          lessonCount: 0,
        };
      };
      directories.getOrInsertComputed(directoryPath, readCategory).lessonCount++;
    }
  return directories;
}

/** Returns the lessons in order, each with its slug, groups and translations, and the languages of those translations. */
export function readOutline(
  directory: CourseDirectory,
  diagnostics: DiagnosticCollector,
  courseSettings: ReturnType<typeof readSettings>,
): { lessons: OutlineEntry[]; languages: string[] } {
  const { settings } = courseSettings;
  const root = getLessonRoot(directory);
  const { isListed, orderLessons } = readConfiguredOutline(courseSettings, directory, diagnostics);
  const isLesson = (file: string) =>
    !isRepositoryFile(file) || isListed(file) || isListed(posix.relative(root, file));
  const files = listLessonFiles(directory, settings.exclude).filter(isLesson);
  const { sources, languages } = groupTranslations(files, root, settings, diagnostics);
  const directories = readDirectories(sources, directory, diagnostics);
  const hasModules = [...directories.values()].some(({ lessonCount }) => lessonCount > 1);

  function listGroups(path: string) {
    const paths = listDirectories(path);
    // A directory that contains only its index is a lesson. Among modules, it is also a module of its own.
    const isOnlyLesson = isIndexFile(path) && directories.get(paths.at(-1) ?? '')?.lessonCount === 1;
    const isGroup = !isOnlyLesson || (paths.length === 1 && hasModules);
    return (isGroup ? paths : paths.slice(0, -1)).map((directoryPath) => ({
      name: posix.basename(directoryPath),
      title: directories.get(directoryPath)?.label ?? deriveTitle(posix.basename(directoryPath)),
    }));
  }

  const lessons = sources.flatMap(({ path, file, filesByLanguage }): OutlineEntry[] => {
    const lesson = readLessonFile(directory, file, diagnostics);
    if (!lesson) return [];
    const name = getPathNames(path).at(-1) ?? basename(directory.root);
    const translations = new Map(
      [...filesByLanguage].flatMap(([language, translationFile]) => {
        const translation = readLessonFile(directory, translationFile, diagnostics);
        return translation && (!translation.data.draft || lesson.data.draft)
          ? [[language, translation] as const]
          : [];
      }),
    );
    const slug = slugify(lesson.data.slug ?? stripOrderPrefix(name));
    return [{ ...lesson, path, name, slug, groups: listGroups(path), translations }];
  });
  resolveSlugCollisions(lessons, diagnostics);
  return {
    lessons: orderLessons(sortLessons(lessons, (path) => directories.get(path)?.position)),
    languages,
  };
}
