import { filterRouteTasks } from '#lib/progress/route.ts';
import type { LessonEntry, Route } from '#lib/site-data.ts';
import {
  formatSuggestion,
  type DiagnosticCollector,
  type SourceLocation,
} from '../diagnostics/diagnostics.ts';
import { slugify } from '../fs/names.ts';
import type { LanguageSettings } from '../resources/settings.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';

/** A route as `course.yaml` gives it, which may name drafts. */
export interface RouteDefinition extends Pick<Route, 'id' | 'title' | 'summary'> {
  /** Where the route names each of its lessons, by slug, in reading order. */
  locationsBySlug: Map<string, SourceLocation>;
  firstSitting?: { lastLesson: string; text: string };
  ending?: string;
  endingLink?: { title: string; path: string; anchor?: string; location: SourceLocation };
}

/** Reads the routes of the last of `settingsFiles` that has any. A translated route's `id` defaults to the original's. */
export function readRoutes(
  settingsFiles: { settings: LanguageSettings; yaml?: YamlFile }[],
  allSlugs: string[],
  diagnostics: DiagnosticCollector,
): RouteDefinition[] {
  const { settings, yaml } = settingsFiles.findLast((file) => file.settings.routes) ?? {};
  if (!settings?.routes || !yaml) return [];
  const knownSlugs = new Set(allSlugs);
  const usedIds = new Set<string>();
  return settings.routes.map(
    ({ id: explicitId, lessons: names, firstSitting, endingLink, ...route }, routeIndex) => {
      const getLocation = (...path: (string | number)[]) => yaml.getLocation(['routes', routeIndex, ...path]);
      const original = settingsFiles[0]?.settings.routes?.[routeIndex];
      const id = slugify(explicitId ?? original?.id ?? original?.title ?? route.title) || `${routeIndex + 1}`;
      if (usedIds.has(id))
        diagnostics.addError(
          getLocation(explicitId ? 'id' : 'title'),
          `Another route has the id "${id}".`,
          'Give this route a different "id".',
        );
      usedIds.add(id);

      const locationsBySlug = new Map<string, SourceLocation>();
      for (const [index, name] of names.entries()) {
        const [slug, location] = [slugify(name), getLocation('lessons', index)];
        if (!knownSlugs.has(slug))
          diagnostics.addError(location, `There is no lesson "${name}".`, formatSuggestion(name, allSlugs));
        else if (locationsBySlug.has(slug))
          diagnostics.addWarning(location, `This route already has "${name}".`, 'Remove this entry.');
        else locationsBySlug.set(slug, location);
      }
      const lastLesson = slugify(firstSitting?.lastLesson ?? '');
      if (firstSitting && !locationsBySlug.has(lastLesson))
        diagnostics.addError(
          getLocation('firstSitting', 'lastLesson'),
          `This route has no lesson "${firstSitting.lastLesson}".`,
          formatSuggestion(firstSitting.lastLesson, [...locationsBySlug.keys()]),
        );
      const [path = '', anchor] = endingLink?.path.split('#') ?? [];
      return {
        ...route,
        id,
        locationsBySlug,
        endingLink: endingLink && {
          title: endingLink.title,
          path,
          anchor,
          location: getLocation('endingLink', 'path'),
        },
        firstSitting: firstSitting && { ...firstSitting, lastLesson },
      };
    },
  );
}

/** Reports each id in a `RouteSection` that none of `routes` has. */
export function validateRouteReferences(
  routes: RouteDefinition[],
  lessons: CompiledOutlineEntry[],
  diagnostics: DiagnosticCollector,
) {
  const routeIds = routes.map(({ id }) => id);
  for (const use of lessons.flatMap(({ widgets }) => widgets)) {
    if (use.name !== 'RouteSection') continue;
    for (const id of use.data?.routeIds ?? [])
      if (!routeIds.includes(id))
        diagnostics.addError(
          use.location,
          `There is no route "${id}".`,
          formatSuggestion(id, routeIds, 'Use the "id" of a route in course.yaml.'),
        );
  }
}

export const sumMinutes = (lessons: LessonEntry[]) => lessons.reduce((sum, { minutes }) => sum + minutes, 0);

/** Gives each route its lessons from `entries`, and omits a route that has none of them. */
export function resolveRoutes(definitions: RouteDefinition[], entries: LessonEntry[]) {
  const entriesBySlug = new Map(entries.map((entry) => [entry.slug, entry]));
  return definitions.flatMap((definition) => {
    const lessons = [...definition.locationsBySlug.keys()]
      .flatMap((slug) => entriesBySlug.get(slug) ?? [])
      .map((entry) => ({ ...entry, tasks: filterRouteTasks(entry.tasks, definition.id) }));
    const indexesBySlug = new Map(lessons.map(({ slug }, index) => [slug, index]));
    return lessons.length > 0 ? { ...definition, lessons, indexesBySlug } : [];
  });
}

export type ResolvedRoute = ReturnType<typeof resolveRoutes>[number];

export function createOutlineRoute(route: ResolvedRoute): Route {
  const { id, title, summary, lessons, indexesBySlug, firstSitting } = route;
  const lessonCount = (indexesBySlug.get(firstSitting?.lastLesson ?? '') ?? -1) + 1;
  return {
    id,
    title,
    summary,
    lessons: lessons.map((lesson) => ({ slug: lesson.slug, title: lesson.title })),
    minutes: sumMinutes(lessons),
    ...(lessonCount > 0 && {
      firstSitting: { lessonCount, minutes: sumMinutes(lessons.slice(0, lessonCount)) },
    }),
  };
}
