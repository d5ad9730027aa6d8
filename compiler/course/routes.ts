import type { LessonLink, Module, Route } from '#lib/site-data.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { slugify } from '../fs/names.ts';
import type { LanguageSettings } from '../resources/settings.ts';
import type { YamlFile } from '../yaml/yaml-file.ts';

/** Resolves the slugs of each route in `course.yaml`. A lesson that is a draft is omitted. */
export function resolveRoutes(
  settingsFile: { settings: LanguageSettings; yaml?: YamlFile } | undefined,
  modules: Module[],
  allSlugs: string[],
): Route[] {
  const lessonsBySlug = new Map(
    modules.flatMap(({ lessons }) => lessons.map((lesson) => [lesson.slug, lesson])),
  );
  return (settingsFile?.settings.routes ?? []).map(({ id, title, summary, lessons: names }, routeIndex) => {
    const lessons = names.flatMap((name, index) => {
      if (!allSlugs.includes(slugify(name)))
        settingsFile?.yaml?.addError(
          ['routes', routeIndex, 'lessons', index],
          `There is no lesson "${name}".`,
          formatSuggestion(name, allSlugs),
        );
      return lessonsBySlug.get(slugify(name)) ?? [];
    });
    return {
      id: slugify(id ?? title),
      title,
      summary,
      lessons: lessons.map((lesson): LessonLink => ({ slug: lesson.slug, title: lesson.title })),
      minutes: lessons.reduce((sum, { minutes }) => sum + minutes, 0),
    };
  });
}
