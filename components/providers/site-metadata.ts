import { getPageUrl } from '#lib/routes.ts';
import type { PageData } from '#lib/site-data.ts';

/** Returns one part of the data that the command line gave for the page being rendered. For Server Components. */
export function readPageData<Key extends keyof PageData>(key: Key): NonNullable<PageData[Key]> {
  const value = globalThis.pageDataStorage?.getStore()?.[key];
  if (value === undefined)
    throw new Error(`This request has no ${key} data. Render pages with "turn-by-turn dev" or "build".`);
  return value;
}

export const getSiteMetadata = () => readPageData('siteMetadata');

/** The equivalent of `usePageUrl` for Server Components. */
export const getServerPageUrl = (path: string) => getPageUrl(getSiteMetadata().locale, path);
