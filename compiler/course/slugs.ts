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

export const getDefaultSlug = (name: string) => slugify(stripOrderPrefix(name));

/** Formats a front matter line. YAML would parse an unquoted slug such as `01` or `null` as another type. */
export const formatSlugLine = (slug: string) =>
  /^(\d|(true|false|null)$)/.test(slug) ? `"slug: '${slug}'"` : `"slug: ${slug}"`;

const stripUnlessDate = (name: string) => (hasDatePrefix(name) ? name : stripOrderPrefix(name));
const getTopDirectory = ({ path }: OutlineEntry) => path.split('/').slice(0, -1)[0] ?? '';
const getSlugLocation = ({ file, frontMatter, data }: OutlineEntry) =>
  (data.slug !== undefined && frontMatter?.getLocation(['slug'])) || getFileStart(file);

/**
 * Returns the slug of each lesson, lengthened if it collides. Links and stored progress contain slugs, so the rules and
 * their order are public.
 */
function computeSlugs(lessons: OutlineEntry[], getExplicitSlug = ({ data }: OutlineEntry) => data.slug) {
  const entries = lessons.map((lesson) => ({
    lesson,
    slug: slugify(getExplicitSlug(lesson) ?? stripOrderPrefix(lesson.name)),
    isDefault: !getExplicitSlug(lesson),
  }));
  type Entry = (typeof entries)[number];
  const listCollisions = () =>
    [...Map.groupBy(entries, ({ slug }) => slug).values()].filter(({ length }) => length > 1);
  const lessonsByDirectory = Map.groupBy(lessons, getTopDirectory);
  // A directory's index belongs to that directory's module, unless it is the only lesson there.
  const getModule = ({ lesson }: Entry) => {
    const directory = getTopDirectory(lesson);
    const hasSiblings = lessonsByDirectory.get(directory)?.length !== 1;
    return hasSiblings || getPathNames(lesson.path).length > 1 ? directory : '';
  };
  for (const collision of listCollisions().filter((group) => new Set(group.map(getModule)).size > 1))
    for (const entry of collision.filter(({ isDefault }) => isDefault).filter(getModule))
      entry.slug = slugify(`${stripOrderPrefix(getModule(entry))}-${entry.slug}`);
  for (const entry of listCollisions().flat())
    if (entry.isDefault)
      entry.slug = slugify(getPathNames(entry.lesson.path).map(stripUnlessDate).join('-')) || entry.slug;
  return new Map(entries.map(({ lesson, slug }) => [lesson, slug]));
}

function reportInvalidSlugs(lessons: OutlineEntry[], diagnostics: DiagnosticCollector) {
  const filesBySlug = new Map<string, string>();
  for (const lesson of lessons) {
    const duplicateFile = filesBySlug.get(lesson.slug);
    if (lesson.slug === '')
      diagnostics.addError(
        getSlugLocation(lesson),
        'This file name produces an empty slug.',
        'Give the lesson a "slug" with letters or digits.',
      );
    else if (duplicateFile)
      diagnostics.addError(
        getSlugLocation(lesson),
        `This lesson and ${duplicateFile} both have the slug "${lesson.slug}".`,
        'Rename one, or give it its own "slug".',
      );
    else filesBySlug.set(lesson.slug, lesson.file);
  }
}

/** Warns of each default slug that depends on another published lesson, because no state records its earlier value. */
function reportDependentSlugs(published: OutlineEntry[], diagnostics: DiagnosticCollector) {
  const slugsFromPaths = computeSlugs(published, () => undefined);
  // Setting `slug` to the lengthened value in one lesson of a collision shortens the slug of the other.
  const pinnedLessonsByName = Map.groupBy(
    published.filter((lesson) => lesson.data.slug && lesson.slug === slugsFromPaths.get(lesson)),
    ({ name }) => getDefaultSlug(name),
  );
  for (const lesson of published.filter(({ data }) => !data.slug)) {
    const { slug } = lesson;
    const defaultSlug = getDefaultSlug(lesson.name);
    const slugFromPath = slugsFromPaths.get(lesson) ?? slug;
    const [pinnedLesson] = pinnedLessonsByName.get(defaultSlug) ?? [];
    const addSlugWarning = (message: string, otherSlug: string) =>
      diagnostics.addWarning(
        getSlugLocation(lesson),
        `${message} Its URL and saved progress change with it.`,
        `Add ${formatSlugLine(slug)} to the front matter, or ${formatSlugLine(otherSlug)} if it was published under that slug.`,
      );
    if (slug !== defaultSlug)
      addSlugWarning(
        `This lesson's slug is "${slug}" only while "${defaultSlug}" collides with another lesson's.`,
        defaultSlug,
      );
    else if (pinnedLesson && slug !== slugFromPath)
      addSlugWarning(
        `This lesson's slug is "${slug}" only while ${pinnedLesson.file} sets "slug".`,
        slugFromPath,
      );
  }
}

/** Gives each draft a slug that no other lesson has, and warns if publishing it would cause a collision. */
function assignDraftSlugs(lessons: OutlineEntry[], diagnostics: DiagnosticCollector) {
  const futureSlugs = computeSlugs(lessons);
  const published = lessons.filter(({ data }) => !data.draft);
  const publishedBySlug = new Map(published.map((lesson) => [lesson.slug, lesson]));
  const usedSlugs = new Set(publishedBySlug.keys());
  const collidingDrafts = new Map<string, OutlineEntry>();
  for (const draft of lessons.filter(({ data }) => data.draft)) {
    const futureSlug = futureSlugs.get(draft) ?? draft.slug;
    collidingDrafts.set(draft.slug, draft).set(futureSlug, draft);
    draft.slug = futureSlug;
    for (let suffix = 2; usedSlugs.has(draft.slug); suffix++) draft.slug = `${futureSlug}-${suffix}`;
    usedSlugs.add(draft.slug);
  }
  for (const lesson of published) {
    const futureSlug = futureSlugs.get(lesson) ?? lesson.slug;
    const draft = collidingDrafts.get(lesson.slug) ?? collidingDrafts.get(getDefaultSlug(lesson.name));
    if (futureSlug !== lesson.slug)
      diagnostics.addWarning(
        getSlugLocation(lesson),
        `Publishing ${draft?.file ?? 'the drafts'} would change this lesson's slug from "${lesson.slug}" to "${futureSlug}".`,
        `Add ${formatSlugLine(lesson.slug)} to the front matter, or ${formatSlugLine(futureSlug)} if it was published under that slug.`,
      );
  }
  for (const [draft, futureSlug] of futureSlugs) {
    const owner = publishedBySlug.get(futureSlug);
    if (draft.data.draft && owner && futureSlugs.get(owner) === futureSlug)
      diagnostics.addWarning(
        getSlugLocation(draft),
        `${owner.file} has the slug "${futureSlug}", so this draft is previewed as "${draft.slug}".`,
        `Before you publish it, set ${formatSlugLine(draft.slug)} in the front matter, or remove the other lesson.`,
      );
  }
}

/** Makes the slugs of `lessons` unique. A draft never affects the slug of a published lesson. */
export function resolveSlugCollisions(lessons: OutlineEntry[], diagnostics: DiagnosticCollector) {
  const published = lessons.filter(({ data }) => !data.draft);
  for (const [lesson, slug] of computeSlugs(published)) lesson.slug = slug;
  assignDraftSlugs(lessons, diagnostics);
  reportDependentSlugs(published, diagnostics);
  reportInvalidSlugs(lessons, diagnostics);
}
