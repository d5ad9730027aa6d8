import { getEmbedPath, getLanguagePath, getLessonPath, OFFLINE_PAGE_PATH } from '#lib/routes.ts';
import type { LessonPage, PageData, SiteMetadata } from '#lib/site-data.ts';
import type { Course } from '../course/load-course.ts';

/** One document of the site. */
export interface SitePage {
  /** The site path at which it is published. */
  path: string;
  /** The directory in `app/` that renders it, and the URL path that it is asked for. */
  route: string;
  routePath: string;
  data: PageData;
}

export const NOT_FOUND_PATH = '/404.html';

const createPage = (route: string, data: PageData, routePath = route): SitePage => ({
  path: getLanguagePath(data.shell.locale, routePath),
  route,
  routePath,
  data,
});

export const createLessonPage = (shell: SiteMetadata, lesson: LessonPage) =>
  createPage('/lessons/[slug]/', { shell, lesson }, getLessonPath(lesson.slug));

/** Lists every page of `course` but its lessons. */
export function listOtherPages({ editions, embeds, settings, shell }: Course): SitePage[] {
  const parentOrigins = [...new Set(settings.embedOrigins.map((url) => new URL(url).origin))];
  return [
    ...editions.flatMap(({ shell, outline }) =>
      ['/', '/progress/', '/replay/', OFFLINE_PAGE_PATH, ...(shell.hasGlossary ? ['/glossary/'] : [])].map(
        (route) => createPage(route, { shell, outline }),
      ),
    ),
    ...embeds.map((embed) =>
      createPage(
        '/embed/[run]/',
        { shell, embed: { ...embed, parentOrigins } },
        getEmbedPath(embed.run.name),
      ),
    ),
    { ...createPage('/missing/', { shell }), path: NOT_FOUND_PATH },
  ];
}
