import { basename, posix } from 'node:path';
import { z } from 'zod';
import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { deriveTitle, slugify, stripOrderPrefix } from '../fs/names.ts';
import type { readSettings } from '../resources/settings.ts';
import { readYaml } from '../yaml/yaml-collection.ts';
import { orderByReferences } from './configured-outline.ts';
import { isIndexFile, listDirectories } from './lesson-files.ts';
import { sortLessons } from './lesson-order.ts';
import { readLessonSources } from './lesson-sources.ts';
import type { OutlineEntry } from './outline-entry.ts';
import { formatSlugLine, getDefaultSlug, getPathNames, resolveSlugCollisions } from './slugs.ts';
import type { LessonSource } from './translations.ts';

/** Docusaurus's settings for a directory. */
const categorySchema = z.looseObject({ label: z.string().optional(), position: z.number().optional() });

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
  const { sources, bookDirectories, filesByName, languages, references } = readLessonSources(
    directory,
    diagnostics,
    courseSettings,
  );
  const directories = readDirectories(sources, directory, diagnostics);
  const hasModules = [...directories.values()].some(({ lessonCount }) => lessonCount > 1);

  function listGroups(path: string) {
    const paths = listDirectories(path);
    // A directory that contains only its index is a lesson. Among modules, it is also a module of its own.
    const isOnlyLesson = isIndexFile(path) && directories.get(paths.at(-1) ?? '')?.lessonCount === 1;
    const isGroup = !isOnlyLesson || (paths.length === 1 && hasModules);
    return (isGroup ? paths : paths.slice(0, -1))
      .filter((directoryPath) => !bookDirectories.includes(directoryPath))
      .map((directoryPath) => ({
        name: posix.basename(directoryPath),
        title: directories.get(directoryPath)?.label ?? deriveTitle(posix.basename(directoryPath)),
      }));
  }

  const getName = (path: string) => getPathNames(path).at(-1) ?? basename(directory.root);
  const lessons = sources.flatMap(({ path, untaggedPath, file, filesByLanguage }): OutlineEntry[] => {
    const lesson = filesByName.get(file);
    if (!lesson) return [];
    const name = getName(path);
    const translations = new Map(
      [...filesByLanguage].flatMap(([language, translationFile]) => {
        const translation = filesByName.get(translationFile);
        return translation && (!translation.data.draft || lesson.data.draft)
          ? [[language, translation] as const]
          : [];
      }),
    );
    const slug = slugify(lesson.data.slug ?? stripOrderPrefix(name));
    const untaggedSlug = getDefaultSlug(getName(untaggedPath));
    if (!lesson.data.slug && !lesson.data.draft && untaggedSlug !== slug)
      diagnostics.addWarning(
        getFileStart(file),
        `This lesson's slug is "${slug}" only while the course has no published translation. With one, it is "${untaggedSlug}".`,
        `Add ${formatSlugLine(slug)} to the front matter, or ${formatSlugLine(untaggedSlug)} if it was published under that slug.`,
      );
    return [{ ...lesson, path, name, slug, groups: listGroups(path), translations }];
  });
  resolveSlugCollisions(lessons, diagnostics);
  return {
    lessons: orderByReferences(
      sortLessons(lessons, (path) => directories.get(path)?.position),
      references,
      diagnostics,
    ),
    languages,
  };
}
