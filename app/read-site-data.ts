import { existsSync, readFileSync } from 'node:fs';
import { cache } from 'react';
import { setSiteMetadataReader } from '#components/providers/site-metadata.ts';
import { getDataFilePath } from '#lib/site-data-files.ts';
import type { SiteData } from '#lib/site-data.ts';

export interface RouteProps<Params = object> {
  params: Promise<Params & { language: string }>;
}

const getRenderState = cache(() => ({ languageSegment: '' }));

/** Selects the language whose data the current page reads. Every route must call it before it reads any. */
export async function selectLanguage<Params>(params: RouteProps<Params>['params']) {
  const values = await params;
  getRenderState().languageSegment = values.language.replace(/[^\w-]/g, '');
  return values;
}

/** Reads a data file that the compiler wrote, or returns `undefined` if it does not exist. */
export function findSiteData<Kind extends keyof SiteData>(
  kind: Kind,
  name?: string,
): SiteData[Kind] | undefined {
  const directory = process.env.TURN_BY_TURN_DATA;
  if (!directory)
    throw new Error(
      'Next is started by "turn-by-turn dev" and "turn-by-turn build", which compile the course first.',
    );
  const file = getDataFilePath(
    directory,
    kind,
    kind === 'routes' ? '' : getRenderState().languageSegment,
    name && decodeURIComponent(name).normalize('NFC').replace(/[\\/]/g, ''),
  );
  return existsSync(/* turbopackIgnore: true */ file)
    ? JSON.parse(readFileSync(/* turbopackIgnore: true */ file, 'utf8'))
    : undefined;
}

export function readSiteData<Kind extends 'siteMetadata' | 'outline' | 'routes'>(kind: Kind): SiteData[Kind] {
  const data = findSiteData(kind);
  if (!data) throw new Error(`The compiled course has no ${kind}.`);
  return data;
}

export const listLanguageSegments = () => Object.keys(readSiteData('routes'));

/** Next cannot export a route without pages, so an empty list is replaced by a placeholder that is not published. */
export function getRouteNames(languageSegment: string, kind: 'lessons' | 'embed') {
  const names = readSiteData('routes')[languageSegment]?.[kind] ?? [];
  return names.length > 0 ? names : ['-'];
}

setSiteMetadataReader(() => readSiteData('siteMetadata'));
