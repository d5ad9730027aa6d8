import type { LessonEntry, LessonLink, LessonPage, Module, ProgressTask } from '#lib/site-data.ts';
import type { RunScript } from '#machines/types/run-script.ts';
import { loadWidgets } from '../widgets/load-widgets.ts';
import { WIDGETS } from '../widgets/registry.ts';
import type { LocaleConfig } from '#lib/i18n/translator.ts';
import { getRepositoryUrl } from '../lesson/repository.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import type { Group } from './outline-entry.ts';
import { hasDatePrefix } from './slugs.ts';
import { deriveTitle } from '../fs/names.ts';
import type { CourseResources } from '../resources/course-resources.ts';

const WORDS_PER_MINUTE = 200;
const MAX_SUMMARY_LENGTH = 160;
/** Bounds the sidebar, so that page size does not grow with the course. */
const MAX_SIDEBAR_LESSONS = 20;

function createLessonEntry(lesson: CompiledOutlineEntry, tasks: ProgressTask[]): LessonEntry {
  const { slug, data, heading, headings, name, firstParagraph, wordCount, widgets } = lesson;
  const defaultSummary =
    firstParagraph && firstParagraph.length > MAX_SUMMARY_LENGTH
      ? `${firstParagraph.slice(0, MAX_SUMMARY_LENGTH).replace(/\s+\S*$/, '')}…`
      : firstParagraph;
  const minutes = widgets.reduce(
    (sum, widget) => sum + (WIDGETS[widget.name].minutes ?? 0),
    wordCount / WORDS_PER_MINUTE,
  );
  return {
    slug,
    title:
      data.title || heading?.text || headings[0]?.text || (hasDatePrefix(name) ? name : deriveTitle(name)),
    summary: data.summary ?? data.description ?? defaultSummary,
    minutes: Math.max(1, Math.round(minutes)),
    draft: data.draft,
    tasks,
  };
}

type Describe = (groups: Group[]) => Omit<Module, 'lessons'>;

interface PageOptions {
  drafts: boolean;
  locale: LocaleConfig;
  repository?: string;
  describeModule: Describe;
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

/** Creates the outline's modules, and a page for each lesson that has no errors. */
export function createPages(
  lessons: CompiledOutlineEntry[],
  resources: CourseResources,
  { drafts, locale, repository, describeModule }: PageOptions,
) {
  const all = lessons.map((lesson) => {
    const { result, usedFiles } = resources.directory.trackUsedFiles(() =>
      resources.withLanguage(lesson.translations.has(locale.language) ? locale.language : undefined, () =>
        loadWidgets(lesson.widgets, resources),
      ),
    );
    const isValid = result.isComplete && !lesson.diagnostics.some(({ severity }) => severity === 'error');
    return {
      lesson,
      widgets: result.widgets,
      usedFiles,
      isValid,
      entry: createLessonEntry(lesson, isValid ? result.tasks : []),
    };
  });
  const visibleLessons = all.filter(({ entry }) => drafts || !entry.draft);
  const links = visibleLessons.map(({ lesson, entry: { slug, title } }) => ({
    groups: lesson.groups,
    lesson: { slug, title } as LessonLink,
  }));
  const pages = visibleLessons.flatMap(
    ({ lesson, widgets, isValid, entry: { tasks, ...entry } }, index): LessonPage[] => {
      if (!isValid || lesson.code === undefined) return [];
      const start = Math.max(
        0,
        Math.min(index - MAX_SIDEBAR_LESSONS / 2, links.length - MAX_SIDEBAR_LESSONS),
      );
      return [
        {
          ...entry,
          anchor: lesson.heading?.id,
          hasLead: Boolean(lesson.data.summary ?? lesson.data.description),
          module: lesson.groups.map((group) => describeModule([group]).title).join(' › ') || undefined,
          isFallback: lesson.isFallback,
          translationLanguages: [...lesson.translations.keys()],
          editUrl: repository && getRepositoryUrl(repository, lesson.file, 'edit'),
          date: lesson.data.date,
          code: lesson.code,
          headings: lesson.headings.filter(({ depth }) => depth <= 3),
          widgets,
          sidebarModules: createSidebarModules(
            links.slice(start, start + MAX_SIDEBAR_LESSONS),
            describeModule,
          ),
          previous: links[index - 1]?.lesson,
          next: links[index + 1]?.lesson,
        },
      ];
    },
  );
  const modules = groupByModule(
    visibleLessons.map(({ lesson, entry }) => ({ groups: lesson.groups, lesson: entry })),
  ).map((module): Module => ({ ...describeModule(module.groups), lessons: module.lessons }));
  return {
    pages,
    modules,
    resourceFilesByLesson: new Map(all.map(({ lesson, usedFiles }) => [lesson, usedFiles])),
  };
}

/** Returns the longest finite, authored run of Pi without provider errors in the first lesson that has a stepper for one. */
export function findHomeRun(pages: LessonPage[]): RunScript | undefined {
  const runsByLesson = pages.map(({ widgets }) =>
    Object.values(widgets.Stepper ?? {})
      .map(({ run }) => run)
      .filter(({ origin, agent, repeat, retry }) => origin === 'authored' && !agent && !repeat && !retry),
  );
  return runsByLesson.find((runs) => runs.length > 0)?.toSorted((a, b) => b.turns.length - a.turns.length)[0];
}
