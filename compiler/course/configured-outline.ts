import { posix } from 'node:path';
import { z } from 'zod';
import { isObject } from '#lib/json.ts';
import { formatSuggestion, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { slugify } from '../fs/names.ts';
import { readLessonFile } from '../lesson/lesson-file.ts';
import type { readSettings } from '../resources/settings.ts';
import { readYaml } from '../yaml/yaml-collection.ts';
import type { YamlFile, YamlPath } from '../yaml/yaml-file.ts';
import { isIndexFile, isLessonFile } from './lesson-files.ts';
import type { Group, OutlineEntry, OutlineReference } from './outline-entry.ts';
import { readSummaryFile } from './summary-file.ts';

/** Our key is first in each list. The others are those of other tools' navigation files. */
const CHILDREN_KEYS = ['lessons', 'items', 'sections', 'pages', 'navigation'];
const TITLE_KEYS = ['title', 'label', 'group'];
const FILE_KEYS = ['path', 'local', 'file'];

function listReferences(
  yaml: YamlFile,
  value: unknown,
  yamlPath: YamlPath,
  groups: Group[],
): OutlineReference[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => listReferences(yaml, item, [...yamlPath, index], groups));
  if (!isObject(value)) return [{ name: String(value), location: yaml.getLocation(yamlPath), groups }];
  const findKey = (keys: string[]) => keys.find((key) => value[key] !== undefined);
  const [childrenKey, titleKey, fileKey] = [CHILDREN_KEYS, TITLE_KEYS, FILE_KEYS].map(findKey);
  const title = titleKey && childrenKey ? String(value[titleKey]) : undefined;
  const summary = typeof value.summary === 'string' ? value.summary : undefined;
  const innerGroups = title ? [...groups, { name: title, title, summary }] : groups;
  return [fileKey, childrenKey].flatMap((key) =>
    key ? listReferences(yaml, value[key], [...yamlPath, key], innerGroups) : [],
  );
}

const normalizePath = (path: string) => {
  const normalized = posix
    .normalize(path.replaceAll('\\', '/'))
    .replace(/^\/|\/$/g, '')
    .normalize('NFC')
    .toLowerCase();
  return isLessonFile(normalized) ? normalized.replace(/\.\w+$/, '') : normalized;
};

/** Puts the lessons that `references` name first. The others keep their order. */
export function orderByReferences(
  lessons: OutlineEntry[],
  references: OutlineReference[],
  diagnostics: DiagnosticCollector,
): OutlineEntry[] {
  const lessonsByPath = new Map(
    lessons.flatMap((lesson) => [lesson.path, lesson.file].map((path) => [normalizePath(path), lesson])),
  );
  const lessonsBySlug = new Map(lessons.map((lesson) => [lesson.slug, lesson]));
  const listed = new Map<OutlineEntry, OutlineEntry>();
  for (const { name, location, groups, isRepeatable } of references) {
    const path = normalizePath(name);
    const isInDirectory = (lesson: OutlineEntry) =>
      [lesson.path, lesson.file].some((candidate) => normalizePath(candidate).startsWith(`${path}/`));
    const namedLesson = lessonsByPath.get(path);
    const directoryLessons = namedLesson ? [] : lessons.filter(isInDirectory);
    const lesson =
      namedLesson ?? (directoryLessons.length === 0 ? lessonsBySlug.get(slugify(name)) : undefined);
    if (lesson && listed.has(lesson) && !isRepeatable && !isIndexFile(lesson.path))
      diagnostics.addError(location, `The outline lists "${name}" twice.`, 'Remove one of them.');
    else if (!lesson && directoryLessons.length === 0 && !/^https?:/.test(name))
      diagnostics.addError(
        location,
        `There is no lesson "${name}".`,
        formatSuggestion(
          name,
          [...lessons.map((one) => one.path), ...lessonsBySlug.keys()],
          "Give a lesson's path or slug, or a directory.",
        ),
      );
    for (const member of lesson ? [lesson] : directoryLessons)
      if (!listed.has(member)) listed.set(member, groups.length > 0 ? { ...member, groups } : member);
  }
  return [...listed.values(), ...lessons.filter((lesson) => !listed.has(lesson))];
}

export function isReferenced(references: OutlineReference[], paths: string[]) {
  return references.some(({ name }) => paths.map(normalizePath).includes(normalizePath(name)));
}

/** Returns the entries of `outline` in `course.yaml`, or of the navigation file that it names. */
export function readConfiguredOutline(
  { settings: { outline }, yaml: settingsYaml }: ReturnType<typeof readSettings>,
  directory: CourseDirectory,
  diagnostics: DiagnosticCollector,
): OutlineReference[] {
  if (outline === undefined || !settingsYaml) return [];
  if (typeof outline !== 'string') return listReferences(settingsYaml, outline, ['outline'], []);
  const location = settingsYaml.getLocation(['outline']);
  if (!isLessonFile(outline)) {
    const yaml = readYaml(directory, outline, diagnostics, location);
    const value = yaml?.parse(z.unknown());
    return yaml && value ? listReferences(yaml, value, [], []) : [];
  }
  const file = posix.normalize(outline);
  const summary = directory.getEntryType(file) === 'file' && readLessonFile(directory, file, diagnostics);
  const references = summary && readSummaryFile(summary, diagnostics);
  if (!references)
    diagnostics.addError(
      location,
      `"${outline}" is not a file that contains only headings and links to lessons.`,
      'Check the path, and write each lesson as "- [Title](file.md)".',
    );
  return references || [];
}
