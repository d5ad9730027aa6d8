import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { writeFileAtomically } from '../fs/atomic-write.ts';
import type { Course } from '../course/load-course.ts';
import { hashContent } from '../fs/course-directory.ts';
import type { SiteData } from '#lib/site-data.ts';
import { getLanguageSegment } from '#lib/routes.ts';
import { getDataFilePath } from '#lib/site-data-files.ts';

export function writeDataFile<Kind extends keyof SiteData>(
  directory: string,
  kind: Kind,
  data: SiteData[Kind],
  languageSegment?: string,
  name?: string,
) {
  const json = JSON.stringify(data);
  writeFileAtomically(getDataFilePath(directory, kind, languageSegment, name), json);
  return hashContent(json);
}

/** Writes the app's data files to `directory`, and returns the hash of each, by language segment. */
export function writeCourseData(
  { editions, embeds, settings }: Pick<Course, 'editions' | 'embeds' | 'settings'>,
  directory: string,
) {
  mkdirSync(directory, { recursive: true });
  const routes: SiteData['routes'] = {};
  const parentOrigins = [...new Set(settings.embedOrigins.map((url) => new URL(url).origin))];
  const currentFileNames = new Set<string>();
  const hashes = editions.map(({ siteMetadata, outline, pages }) => {
    const segment = getLanguageSegment(siteMetadata.locale);
    const ownEmbeds = siteMetadata.locale.isTranslation ? [] : embeds;
    const ownRoutes = (routes[segment] = {
      lessons: outline.modules.flatMap(({ lessons }) => lessons.map(({ slug }) => slug)),
      embed: ownEmbeds.map(({ run }) => run.name),
    });
    for (const kind of ['lessons', 'embed'] as const)
      for (const name of ownRoutes[kind])
        currentFileNames.add(basename(getDataFilePath(directory, kind, segment, name)));
    const editionHashes = {
      siteMetadata: writeDataFile(directory, 'siteMetadata', siteMetadata, segment),
      outline: writeDataFile(directory, 'outline', outline, segment),
      lessons: Object.fromEntries(
        pages.map((page) => [page.slug, writeDataFile(directory, 'lessons', page, segment, page.slug)]),
      ),
      embed: Object.fromEntries(
        ownEmbeds.map((embed) => [
          embed.run.name,
          writeDataFile(directory, 'embed', { ...embed, parentOrigins }, segment, embed.run.name),
        ]),
      ),
    };
    return [segment, editionHashes] as const;
  });
  for (const name of readdirSync(directory))
    if (/^(lessons|embed)\./.test(name) && !currentFileNames.has(name)) rmSync(join(directory, name));
  writeDataFile(directory, 'routes', routes);
  return Object.fromEntries(hashes);
}

/** Returns the environment variables that `next.config.mjs` and the app read. */
export const createNextEnvironment = (data: string, dist: string, basePath: string) => ({
  TURN_BY_TURN_DATA: data,
  TURN_BY_TURN_DIST: dist,
  NEXT_PUBLIC_BASE_PATH: basePath,
  NEXT_TELEMETRY_DISABLED: '1',
});
