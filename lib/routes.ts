import type { LocaleConfig } from './i18n/translator.ts';

type Language = Pick<LocaleConfig, 'language' | 'isTranslation'>;

/** Site paths exclude the base path. Use `withBasePath` for a URL. */
export const getLessonPath = (slug: string) => `/lessons/${slug}/`;
export const getEmbedPath = (run: string) => `/embed/${run}/`;

export const ROUTE_PARAMETER = 'route';

/** Returns the query with which a lesson's URL chooses the route `id`, or the whole course if `id` is empty. */
export const getRouteQuery = (id: string) => `?${ROUTE_PARAMETER}=${encodeURIComponent(id)}`;

/** Stands for the base path in the compiled app. A build replaces it in pages and scripts. */
export const BASE_PATH_PLACEHOLDER = '/__base_path_5f1c__';

/** Encodes `path` and prefixes the base path, which is in the renderer's environment and in `app/process-shim.cjs`. */
export const withBasePath = (path: string) => `${process.env.COURSE_BASE_PATH ?? ''}${encodeURI(path)}`;

/** Returns the directory name of a translation's pages. */
export const getLanguageSegment = ({ language }: Language) => language.toLowerCase();

/** Returns the site path of the page `path` in a language. */
export const getLanguagePath = (language: Language, path: string) =>
  language.isTranslation ? `/${getLanguageSegment(language)}${path}` : path;

export const getPageUrl = (language: Language, path: string) => withBasePath(getLanguagePath(language, path));

/** The page that the service worker serves instead of one that is neither reachable nor cached. */
export const OFFLINE_PAGE_PATH = '/offline/';

export const NOT_FOUND_PATH = '/404.html';

/** Returns the site path of the error page for the missing `path`, which exists only if `path` is in a translation. */
export const getTranslatedNotFoundPath = (path: string) =>
  `${/^\/[a-z\d-]+(?=\/)/.exec(path)?.[0] ?? ''}${NOT_FOUND_PATH}`;

export const PLAYGROUND_PATH = '/playground/';

/** The hosts to which the playground may connect over plain HTTP. */
export const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost'];

/** The endpoint from which `dev` sends a server-sent event after each compilation. */
export const RELOAD_PATH = '/__reload';

/** Returns whether the file at `path`, which has no leading slash, has a content-addressed name. */
export const isImmutable = (path: string) =>
  /^(_next\/static\/(chunks|media)|assets|python\/\w+)\//.test(path);

/** `dev` answers a request for a page that accepts only this type with React's payload instead of HTML. */
export const PAYLOAD_MEDIA_TYPE = 'text/x-component';
