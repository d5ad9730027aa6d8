import { posix } from 'node:path';
import { z } from 'zod';
import { isObject } from '#lib/json.ts';
import { formatSuggestion, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import type { CourseDirectory } from '../fs/course-directory.ts';
import { slugify } from '../fs/names.ts';
import type { readSettings } from '../resources/settings.ts';
import { readYaml } from '../yaml/yaml-collection.ts';
import type { YamlFile, YamlPath } from '../yaml/yaml-file.ts';
import { isIndexFile, isLessonFile } from './lesson-files.ts';
import type { Group, OutlineEntry } from './outline-entry.ts';

/** Our key is first in each list. The others are those of other tools' navigation files. */
const CHILDREN_KEYS = ['lessons', 'items', 'sections', 'pages', 'navigation'];
const TITLE_KEYS = ['title', 'label', 'group'];
const FILE_KEYS = ['path', 'local', 'file'];

/** A name in the outline, with its location and the sections that contain it. */
interface Reference {
  name: string;
  yamlPath: YamlPath;
  groups: Group[];
}

function listReferences(value: unknown, yamlPath: YamlPath, groups: Group[]): Reference[] {
  if (Array.isArray(value))
    return value.flatMap((item, index) => listReferences(item, [...yamlPath, index], groups));
  if (!isObject(value)) return [{ name: String(value), yamlPath, groups }];
  const findKey = (keys: string[]) => keys.find((key) => value[key] !== undefined);
  const [childrenKey, titleKey, fileKey] = [CHILDREN_KEYS, TITLE_KEYS, FILE_KEYS].map(findKey);
  const title = titleKey && childrenKey ? String(value[titleKey]) : undefined;
  const summary = typeof value.summary === 'string' ? value.summary : undefined;
  const innerGroups = title ? [...groups, { name: title, title, summary }] : groups;
  return [fileKey, childrenKey].flatMap((key) =>
    key ? listReferences(value[key], [...yamlPath, key], innerGroups) : [],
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

function orderByReferences(lessons: OutlineEntry[], references: Reference[], yaml: YamlFile): OutlineEntry[] {
  const lessonsByPath = new Map(
    lessons.flatMap((lesson) => [lesson.path, lesson.file].map((path) => [normalizePath(path), lesson])),
  );
  const lessonsBySlug = new Map(lessons.map((lesson) => [lesson.slug, lesson]));
  const listed = new Map<OutlineEntry, OutlineEntry>();
  for (const { name, yamlPath, groups } of references) {
    const path = normalizePath(name);
    const isInDirectory = (lesson: OutlineEntry) =>
      [lesson.path, lesson.file].some((candidate) => normalizePath(candidate).startsWith(`${path}/`));
    const namedLesson = lessonsByPath.get(path);
    const directoryLessons = namedLesson ? [] : lessons.filter(isInDirectory);
    const lesson =
      namedLesson ?? (directoryLessons.length === 0 ? lessonsBySlug.get(slugify(name)) : undefined);
    if (lesson && listed.has(lesson) && !isIndexFile(lesson.path))
      yaml.addError(yamlPath, `The outline lists "${name}" twice.`, 'Remove one of them.');
    else if (!lesson && directoryLessons.length === 0 && !/^https?:/.test(name))
      yaml.addError(
        yamlPath,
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

/** Returns the entries of `outline` in `course.yaml`, or of the navigation file that it names. */
export function readConfiguredOutline(
  { settings: { outline }, yaml: settingsYaml }: ReturnType<typeof readSettings>,
  directory: CourseDirectory,
  diagnostics: DiagnosticCollector,
) {
  const isFile = typeof outline === 'string';
  const yaml = isFile
    ? readYaml(directory, outline, diagnostics, settingsYaml?.getLocation(['outline']))
    : settingsYaml;
  const value = isFile ? yaml?.parse(z.unknown()) : outline;
  const references = value ? listReferences(value, isFile ? [] : ['outline'], []) : [];
  return {
    isListed: (path: string) => references.some(({ name }) => normalizePath(name) === normalizePath(path)),
    /** Puts the listed lessons first. The others keep their order. */
    orderLessons: (lessons: OutlineEntry[]) =>
      yaml && value ? orderByReferences(lessons, references, yaml) : lessons,
  };
}
