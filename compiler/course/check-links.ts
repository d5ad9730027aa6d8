import { getEmbedPath, getLessonPath, PLAYGROUND_PATH } from '#lib/routes.ts';
import type { CompiledOutlineEntry } from './compile-lessons.ts';
import type { LessonMetadata } from '../lesson/context.ts';
import type { GlossaryEntry } from '#lib/widget-data.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import type { CourseResources } from '../resources/course-resources.ts';

/** Validates internal links. It runs after compilation, when every page's anchors are known. */
export function validateLinks(
  lessons: CompiledOutlineEntry[],
  glossary: GlossaryEntry[],
  { diagnostics, runLoader }: CourseResources,
  publishedRunNames: Set<string>,
  hasPlayground: boolean,
  settingsLinks: LessonMetadata['links'],
) {
  const terms = glossary.map(({ id }) => id);
  const pages = new Map<string, { anchors?: string[]; draft?: boolean; unpublishedRun?: string }>([
    ...['/', '/progress/', '/replay/', ...(hasPlayground ? [PLAYGROUND_PATH] : [])].map(
      (path) => [path, {}] as const,
    ),
    ...[...runLoader.runFiles.files.keys()].map(
      (name) =>
        [getEmbedPath(name), { unpublishedRun: publishedRunNames.has(name) ? undefined : name }] as const,
    ),
    ...(terms.length > 0 ? [['/glossary/', { anchors: terms }] as const] : []),
    ...lessons.map(({ slug, code, ids, widgets, data }) => {
      // The anchors of a lesson with a syntax error are unknown, so they are not checked.
      const anchors = code ? ['top', ...ids, ...widgets.map(({ id }) => id)] : undefined;
      return [getLessonPath(slug), { anchors, draft: data.draft }] as const;
    }),
  ]);
  // A fallback's links are validated in its own language.
  const sources = [
    ...lessons.filter(({ isFallback }) => !isFallback),
    { links: settingsLinks, data: { draft: false } },
  ];
  for (const lesson of sources) {
    for (const { path, anchor, location } of lesson.links) {
      const page = pages.get(path);
      if (!page)
        diagnostics.addError(
          location,
          `Broken link: page "${path}" does not exist.`,
          formatSuggestion(path, pages.keys(), "Link to a lesson's file."),
        );
      else if (page.draft && !lesson.data.draft)
        diagnostics.addError(
          location,
          `"${path}" is a draft, so this link would be broken.`,
          'Publish it, or remove the link.',
        );
      else if (page.unpublishedRun && !lesson.data.draft)
        diagnostics.addError(
          location,
          `Broken link: no published lesson uses the run "${page.unpublishedRun}", so "${path}" is not built.`,
          `List "${page.unpublishedRun}" under "embed" in course.yaml, or remove the link.`,
        );
      else if (anchor && page.anchors) {
        const stepperId = anchor.includes('=') ? new URLSearchParams(anchor).get('run') : undefined;
        const expectedId = stepperId ?? anchor;
        if (page.anchors.includes(expectedId)) continue;
        diagnostics.addError(
          location,
          `"${path}" has no ${stepperId ? 'stepper' : 'anchor'} "${expectedId}".`,
          formatSuggestion(expectedId, page.anchors, 'Check the heading that it should lead to.'),
        );
      }
    }
  }
}
