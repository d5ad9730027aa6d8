import { formatSuggestion, getFileStart, type SourceLocation } from '../diagnostics/diagnostics.ts';
import { slugify } from '../fs/names.ts';
import type { CourseResources } from '../resources/course-resources.ts';
import { readLevel } from '../resources/levels/read.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import type { RouteDefinition } from './routes.ts';

interface Prerequisite {
  /** The lesson that has the prerequisite. */
  slug: string;
  /** Any one of these lessons satisfies it. */
  requiredSlugs: string[];
  description: string;
  location: SourceLocation;
  method: 'addError' | 'addWarning';
}

function listDeclaredPrerequisites(lessons: CompiledOutlineEntry[], { diagnostics }: CourseResources) {
  const slugs = new Set(lessons.map(({ slug }) => slug));
  return lessons.flatMap(({ slug, file, data, frontMatter }) =>
    (data.requires ?? []).flatMap((name, index): Prerequisite[] => {
      const requiredSlug = slugify(name);
      const location = frontMatter?.getLocation(['requires', index]) ?? getFileStart(file);
      const description = `"${slug}" requires "${requiredSlug}"`;
      if (requiredSlug === slug)
        diagnostics.addError(location, 'A lesson cannot require itself.', `Remove "${name}".`);
      else if (!slugs.has(requiredSlug))
        diagnostics.addError(location, `There is no lesson "${name}".`, formatSuggestion(name, [...slugs]));
      else return [{ slug, requiredSlugs: [requiredSlug], description, location, method: 'addError' }];
      return [];
    }),
  );
}

/** These are warnings, because a level whose predecessor was skipped still opens with its starter. */
function listLevelPrerequisites(lessons: CompiledOutlineEntry[], resources: CourseResources) {
  const usages = lessons.flatMap(({ slug, widgets }) =>
    widgets
      .filter(({ name }) => name === 'Level')
      .flatMap(({ rawProps, location }) => {
        const level = readLevel(resources, resources.levels.resolveName(`${rawProps.name}`, location))?.level;
        return level ? { slug, level, location } : [];
      }),
  );
  const usagesByLevel = Map.groupBy(usages, ({ level }) => level.name);
  return usages.flatMap(({ slug, level, location }): Prerequisite[] => {
    const [previousName = ''] = level.previousNames;
    const requiredSlugs = usagesByLevel.get(previousName)?.map((usage) => usage.slug);
    if (!requiredSlugs) return [];
    const description = `The level "${level.name}" in "${slug}" continues the level "${previousName}" in "${requiredSlugs[0]}"`;
    return [{ slug, requiredSlugs, description, location, method: 'addWarning' }];
  });
}

/** Reports each prerequisite that the course's own order, or one of `routes`, skips or puts too late. */
export function checkPrerequisites(
  lessons: CompiledOutlineEntry[],
  routes: RouteDefinition[],
  resources: CourseResources,
) {
  const prerequisites = [
    ...listDeclaredPrerequisites(lessons, resources),
    ...listLevelPrerequisites(lessons, resources),
  ];
  const draftSlugs = new Set(lessons.filter(({ data }) => data.draft).map(({ slug }) => slug));
  for (const route of [undefined, ...routes]) {
    const slugs = route ? [...route.locationsBySlug.keys()] : lessons.map(({ slug }) => slug);
    const indexesBySlug = new Map(slugs.map((slug, index) => [slug, index]));
    const orderName = route ? `the route "${route.title}"` : 'the course';
    for (const { slug, requiredSlugs, description, location, method } of prerequisites) {
      const index = indexesBySlug.get(slug);
      if (index === undefined || draftSlugs.has(slug)) continue;
      const publishedSlugs = requiredSlugs.filter((requiredSlug) => !draftSlugs.has(requiredSlug));
      if (publishedSlugs.some((requiredSlug) => (indexesBySlug.get(requiredSlug) ?? Infinity) <= index))
        continue;
      const [requiredSlug = ''] = requiredSlugs;
      const report = (problem: string, hint: string) =>
        resources.diagnostics[method](
          route?.locationsBySlug.get(slug) ?? location,
          `${description}, which ${problem}.`,
          hint,
        );
      if (publishedSlugs.length === 0) {
        if (!route) report('is a draft', `Publish "${requiredSlug}", or make "${slug}" a draft too.`);
      } else if (indexesBySlug.has(requiredSlug))
        report(`comes later in ${orderName}`, `Move "${requiredSlug}" before "${slug}".`);
      else report(`${orderName} skips`, `Add "${requiredSlug}" before "${slug}".`);
    }
  }
}
