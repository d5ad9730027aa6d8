import type { LocaleConfig } from './i18n/translator.ts';

type Language = Pick<LocaleConfig, 'language' | 'isTranslation'>;

/** Site paths exclude the base path. Use `withBasePath` for a URL. */
export const getLessonPath = (slug: string) => `/lessons/${slug}/`;
export const getEmbedPath = (run: string) => `/embed/${run}/`;

/** Encodes `path` and prefixes the base path, which Next inlines at build time. */
export const withBasePath = (path: string) => `${process.env.NEXT_PUBLIC_BASE_PATH ?? ''}${encodeURI(path)}`;

/** Next renders each language into a directory of this name. The default language's pages are then moved to the root. */
export const getLanguageSegment = ({ language }: Language) => language.toLowerCase();

/** Returns the site path of the page `path` in a language. */
export const getLanguagePath = (language: Language, path: string) =>
  language.isTranslation ? `/${getLanguageSegment(language)}${path}` : path;

export const getPageUrl = (language: Language, path: string) => withBasePath(getLanguagePath(language, path));

/** The page that the service worker serves instead of one that is neither reachable nor cached. */
export const OFFLINE_PAGE_PATH = '/offline/';

/** The endpoint from which `dev` sends a server-sent event after each compilation. */
export const RELOAD_PATH = '/__reload';

/** Returns whether the file at `path`, which has no leading slash, has a content-addressed name. */
export const isImmutable = (path: string) =>
  /^(_next\/static\/(chunks|media)|assets|python\/\w+)\//.test(path);
