import type { LessonEntry, LessonLink, LessonPage, Module, PageRoute, ProgressTask } from '#lib/site-data.ts';
import { getRecordKey } from '#lib/progress/records.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { loadWidgets, preloadWidgets } from '../widgets/load-widgets.ts';
import type { LocaleConfig } from '#lib/i18n/translator.ts';
import { getRepositoryUrl } from '../lesson/repository.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import { createLink, createPageRoute, MAX_SIDEBAR_LESSONS, sliceSidebarWindow } from './navigation.ts';
import {
  createOutlineRoute,
  resolveRoutes,
  validateRouteReferences,
  type RouteDefinition,
} from './routes.ts';
import type { Group } from './outline-entry.ts';
import { hasDatePrefix } from './slugs.ts';
import { deriveTitle } from '../fs/names.ts';
import type { CourseResources } from '../resources/course-resources.ts';

const WORDS_PER_MINUTE = 200;
const MAX_SUMMARY_LENGTH = 160;

function createLessonEntry(
  lesson: CompiledOutlineEntry,
  tasks: ProgressTask[],
  widgetMinutes: number,
): LessonEntry {
  const { slug, data, heading, headings, name, firstParagraph, wordCount } = lesson;
  const defaultSummary =
    firstParagraph && firstParagraph.length > MAX_SUMMARY_LENGTH
      ? `${firstParagraph.slice(0, MAX_SUMMARY_LENGTH).replace(/\s+\S*$/, '')}…`
      : firstParagraph;
  return {
    slug,
    title:
      data.title || heading?.text || headings[0]?.text || (hasDatePrefix(name) ? name : deriveTitle(name)),
    summary: data.summary ?? data.description ?? defaultSummary,
    minutes: Math.max(1, Math.round(wordCount / WORDS_PER_MINUTE + widgetMinutes)),
    draft: data.draft,
    tasks,
  };
}

type Describe = (groups: Group[]) => Omit<Module, 'lessons'>;

interface PageOptions {
  drafts: boolean;
  locale: LocaleConfig;
  repository?: string;
  routes: RouteDefinition[];
  describeModule: Describe;
  onPage: (page: LessonPage) => void;
}

const getGroupKey = (groups?: Group[]) => groups?.map(({ name }) => name).join('/');

/** Merges consecutive items that have the same groups. */
function groupByModule<Lesson>(items: { groups: Group[]; lesson: Lesson }[]) {
  const modules: { groups: Group[]; lessons: Lesson[] }[] = [];
  items.forEach(({ groups, lesson }, index) => {
    if (getGroupKey(groups) !== getGroupKey(items[index - 1]?.groups)) modules.push({ groups, lessons: [] });
    modules.at(-1)?.lessons.push(lesson);
  });
  return modules;
}

/** Gives each group one heading, at its depth. A group whose first child is another group has no lessons. */
function createSidebarModules(
  links: { groups: Group[]; lesson: LessonLink }[],
  describeModule: Describe,
): LessonPage['sidebarModules'] {
  return groupByModule(links).flatMap(({ groups, lessons }, index, modules) => {
    const previousGroups = modules[index - 1]?.groups ?? [];
    const firstNewDepth = groups.findIndex(({ name }, depth) => name !== previousGroups[depth]?.name);
    if (firstNewDepth === -1) return { depth: Math.max(0, groups.length - 1), lessons };
    return groups
      .map((group, depth) => ({
        title: describeModule([group]).title,
        depth,
        lessons: depth === groups.length - 1 ? lessons : [],
      }))
      .slice(firstNewDepth);
  });
}

function loadLesson(lesson: CompiledOutlineEntry, resources: CourseResources, { language }: LocaleConfig) {
  resources.diagnostics.add(...lesson.diagnostics);
  const { result, usedFiles } = resources.directory.trackUsedFiles(() =>
    resources.withLanguage(lesson.translations.has(language) ? language : undefined, () =>
      loadWidgets(lesson.widgets, resources),
    ),
  );
  const isValid = result.isComplete && !lesson.diagnostics.some(({ severity }) => severity === 'error');
  return {
    lesson,
    widgets: result.widgets,
    usedFiles,
    isValid,
    entry: createLessonEntry(lesson, isValid ? result.tasks : [], result.minutes),
  };
}

type LoadedLesson = ReturnType<typeof loadLesson>;

/** Returns the page of `lessons[index]`, unless that lesson has errors. */
function createPage(
  lessons: LoadedLesson[],
  index: number,
  { repository, describeModule }: PageOptions,
): Omit<LessonPage, 'routes'> | undefined {
  const loaded = lessons[index];
  if (!loaded?.isValid || loaded.lesson.code === undefined) return undefined;
  const {
    lesson,
    widgets,
    entry: { tasks, ...entry },
  } = loaded;
  const [previous, next] = [lessons[index - 1]?.entry, lessons[index + 1]?.entry];
  const sidebarLinks = sliceSidebarWindow(lessons, index).map((item) => ({
    groups: item.lesson.groups,
    lesson: createLink(item.entry),
  }));
  return {
    ...entry,
    anchor: lesson.heading?.id,
    hasLead: Boolean(lesson.data.summary ?? lesson.data.description),
    module: lesson.groups.map((group) => describeModule([group]).title).join(' › ') || undefined,
    isFallback: lesson.isFallback,
    translationLanguages: [...lesson.translations.keys()],
    editUrl: repository && getRepositoryUrl(repository, lesson.file, 'edit'),
    date: lesson.data.date,
    tasks: tasks.map(({ kind, id, routeIds }) => ({
      key: getRecordKey(kind, entry.slug, id),
      ...(routeIds && { routeIds }),
    })),
    code: loaded.lesson.code,
    headings: lesson.headings.filter(({ depth }) => depth <= 3),
    widgets,
    sidebarModules: createSidebarModules(sidebarLinks, describeModule),
    previous: previous && createLink(previous),
    next: next && createLink(next),
  };
}

/**
 * Creates the outline's modules, and a page for each lesson that has no errors. Calls `onPage` as soon as the lessons in
 * a page's sidebar are compiled, so that it can be rendered while later ones compile. A route can lead to any lesson, so
 * a course that has one compiles them all first.
 */
export async function createPages(
  compilations: Promise<CompiledOutlineEntry>[],
  resources: CourseResources,
  options: PageOptions,
) {
  const allLessons: LoadedLesson[] = [];
  const visibleLessons: LoadedLesson[] = [];
  const pages: LessonPage[] = [];
  let nextIndex = 0;
  function createPagesBefore(endIndex: number, listRoutes: (slug: string) => PageRoute[] = () => []) {
    for (; nextIndex < endIndex; nextIndex++) {
      const content = createPage(visibleLessons, nextIndex, options);
      if (!content) continue;
      const page = { ...content, routes: listRoutes(content.slug) };
      pages.push(page);
      options.onPage(page);
    }
  }
  for (const compilation of compilations) {
    const lesson = await compilation;
    await preloadWidgets(lesson.widgets, resources);
    const loaded = loadLesson(lesson, resources, options.locale);
    allLessons.push(loaded);
    if (options.drafts || !loaded.entry.draft) visibleLessons.push(loaded);
    if (options.routes.length === 0 && visibleLessons.length >= MAX_SIDEBAR_LESSONS)
      createPagesBefore(visibleLessons.length - MAX_SIDEBAR_LESSONS / 2);
  }
  validateRouteReferences(
    options.routes,
    allLessons.map(({ lesson }) => lesson),
    resources.diagnostics,
  );
  const entries = visibleLessons.map(({ entry }) => entry);
  const routes = resolveRoutes(options.routes, entries);
  createPagesBefore(entries.length, (slug) => routes.map((route) => createPageRoute(route, slug, entries)));
  const modules = groupByModule(
    visibleLessons.map(({ lesson, entry }) => ({ groups: lesson.groups, lesson: entry })),
  ).map((module): Module => ({ ...options.describeModule(module.groups), lessons: module.lessons }));
  return {
    pages,
    modules,
    routes: routes.map(createOutlineRoute),
    resourceFilesByLesson: new Map(allLessons.map(({ lesson, usedFiles }) => [lesson, usedFiles])),
  };
}

/** The home page loads only the code for a finite, authored run of Pi without provider errors. */
export const isPlayableOnHomePage = ({ origin, agent, repeat, retry }: RunScript) =>
  origin === 'authored' && !agent && !repeat && !retry;

/** Returns the longest playable run in the first lesson that has a stepper for one. */
export function findHomeRun(pages: LessonPage[]): RunScript | undefined {
  const runsByLesson = pages.map(({ widgets }) =>
    Object.values(widgets.Stepper ?? {})
      .map(({ run }) => run)
      .filter(isPlayableOnHomePage),
  );
  return runsByLesson.find((runs) => runs.length > 0)?.toSorted((a, b) => b.turns.length - a.turns.length)[0];
}
