import {
  getEmbedPath,
  getLanguagePath,
  getLessonPath,
  NOT_FOUND_PATH,
  OFFLINE_PAGE_PATH,
  PLAYGROUND_PATH,
} from '#lib/routes.ts';
import type { LessonPage, PageData, SiteMetadata } from '#lib/site-data.ts';
import type { Course } from '../course/load-course.ts';
import { createPlaygroundData } from './playground-data.ts';

/** One document of the site. */
export interface SitePage {
  /** The site path at which it is published. */
  path: string;
  /** The directory in `app/` that renders it, and the URL path that it is asked for. */
  route: string;
  routePath: string;
  data: PageData;
}

const createPage = (route: string, data: PageData, routePath = route): SitePage => ({
  path: getLanguagePath(data.siteMetadata.locale, routePath),
  route,
  routePath,
  data,
});

export const createLessonPage = (siteMetadata: SiteMetadata, lesson: LessonPage) =>
  createPage('/lessons/[slug]/', { siteMetadata, lesson }, getLessonPath(lesson.slug));

/** Lists every page of `course` but its lessons. */
export function listOtherPages({ editions, embeds, translatedEmbeds, settings }: Course): SitePage[] {
  const parentOrigins = [...new Set(settings.embedOrigins.map((url) => new URL(url).origin))];
  return [
    ...editions.flatMap(({ siteMetadata, outline }) =>
      [
        '/',
        '/progress/',
        '/replay/',
        OFFLINE_PAGE_PATH,
        ...(siteMetadata.hasGlossary ? ['/glossary/'] : []),
      ].map((route) => createPage(route, { siteMetadata, outline })),
    ),
    ...editions
      .filter(({ siteMetadata }) => siteMetadata.hasPlayground)
      .map(({ siteMetadata, outline, pages }) =>
        createPage(PLAYGROUND_PATH, {
          siteMetadata,
          outline,
          playground: createPlaygroundData(pages, settings.playgroundRun),
        }),
      ),
    ...editions.flatMap(({ siteMetadata }) =>
      (translatedEmbeds.get(siteMetadata.locale.language) ?? embeds).map((embed) =>
        createPage(
          '/embed/[run]/',
          { siteMetadata, embed: { ...embed, parentOrigins } },
          getEmbedPath(embed.run.name),
        ),
      ),
    ),
    ...editions.map(({ siteMetadata }) => ({
      ...createPage('/missing/', { siteMetadata }),
      path: getLanguagePath(siteMetadata.locale, NOT_FOUND_PATH),
    })),
  ];
}
