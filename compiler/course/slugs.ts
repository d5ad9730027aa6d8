import { posix } from 'node:path';
import { getFileStart, type DiagnosticCollector } from '../diagnostics/diagnostics.ts';
import { slugify, stripOrderPrefix } from '../fs/names.ts';
import { isIndexFile } from './lesson-files.ts';
import type { OutlineEntry } from './outline-entry.ts';

const DATE_PREFIX_PATTERN = /^\d{4}[-_.]\d{1,2}[-_.]\d{1,2}(?!\d)/;

export const hasDatePrefix = (name: string) => DATE_PREFIX_PATTERN.test(name);

/** Returns the directory names of `path` and then its file name, which an index file does not have. */
export const getPathNames = (path: string) => [
  ...path.split('/').slice(0, -1),
  ...(isIndexFile(path) ? [] : [posix.parse(path).name]),
];

const getTopDirectory = ({ path }: OutlineEntry) => getPathNames(path).slice(0, -1)[0] ?? '';
const stripUnlessDate = (name: string) => (hasDatePrefix(name) ? name : stripOrderPrefix(name));

function reportDuplicateSlugs(lessons: OutlineEntry[], diagnostics: DiagnosticCollector) {
  const filesBySlug = new Map<string, string>();
  for (const { slug, file, frontMatter } of lessons) {
    const location = frontMatter?.getLocation(['slug']) ?? getFileStart(file);
    const duplicateFile = filesBySlug.get(slug);
    if (slug === '')
      diagnostics.addError(
        location,
        'This file name produces an empty slug.',
        'Give the lesson a "slug" with letters or digits.',
      );
    else if (duplicateFile)
      diagnostics.addError(
        location,
        `This lesson and ${duplicateFile} both have the slug "${slug}".`,
        'Rename one, or give it its own "slug".',
      );
    else filesBySlug.set(slug, file);
  }
}

/** Lengthens the slugs that collide. Links and stored progress contain slugs, so the rules and their order are public. */
export function resolveSlugCollisions(lessons: OutlineEntry[], diagnostics: DiagnosticCollector) {
  const listCollisions = () =>
    [...Map.groupBy(lessons, ({ slug }) => slug).values()].filter(({ length }) => length > 1);
  const hasDefaultSlug = ({ data }: OutlineEntry) => !data.slug;
  // A directory's index belongs to that directory's module, unless it is the only lesson there.
  const getModule = (lesson: OutlineEntry) => {
    const [topDirectory = ''] = lesson.path.split('/').slice(0, -1);
    const hasSiblings = lessons.some(
      (other) => other !== lesson && other.path.startsWith(`${topDirectory}/`),
    );
    return getTopDirectory(lesson) || (hasSiblings ? topDirectory : '');
  };
  for (const collision of listCollisions().filter((group) => new Set(group.map(getModule)).size > 1))
    for (const lesson of collision.filter(hasDefaultSlug).filter(getModule))
      lesson.slug = slugify(`${stripOrderPrefix(getModule(lesson))}-${lesson.slug}`);
  for (const lesson of listCollisions().flat().filter(hasDefaultSlug))
    lesson.slug = slugify(getPathNames(lesson.path).map(stripUnlessDate).join('-')) || lesson.slug;
  reportDuplicateSlugs(lessons, diagnostics);
}
