import { cache } from 'react';
import type { SiteMetadata } from '#lib/site-data.ts';
import { getPageUrl } from '#lib/routes.ts';

let readSiteMetadata: (() => SiteMetadata) | undefined;

/** Called by `app/`, which owns file access, before any Server Component renders. */
export function setSiteMetadataReader(reader: () => SiteMetadata) {
  readSiteMetadata = reader;
}

/** For Server Components, which cannot use a context. The result is cached for one page. */
export const getSiteMetadata = cache((): SiteMetadata => {
  if (!readSiteMetadata) throw new Error('getSiteMetadata was called before setSiteMetadataReader.');
  return readSiteMetadata();
});

/** The equivalent of `usePageUrl` for Server Components. */
export const getServerPageUrl = (path: string) => getPageUrl(getSiteMetadata().locale, path);
