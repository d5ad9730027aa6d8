import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASE_PATH_PLACEHOLDER } from '#lib/routes.ts';
import { DIST_DIRECTORY, listFiles } from '../fs/directories.ts';

export const APP_DIRECTORY = join(DIST_DIRECTORY, 'app');

/** Returns the app's scripts and stylesheets for `basePath`, by site path. */
export function readAppFiles(basePath: string, extension = ''): Map<string, string> {
  const directory = join(APP_DIRECTORY, 'static/chunks');
  return new Map(
    listFiles(directory)
      .filter((file) => file.endsWith(extension))
      .map((file) => [
        `_next/static/chunks/${file}`,
        readFileSync(join(directory, file), 'utf8').replaceAll(BASE_PATH_PLACEHOLDER, basePath),
      ]),
  );
}

/** Returns the chunks of the widgets that a lesson can have, relative to `_next/`. */
export function listWidgetChunks(): string[] {
  // Next lists the chunks of a route's `dynamic` imports here, except those nested in another.
  const path = join(APP_DIRECTORY, '.next/server/app/lessons/[slug]/page/react-loadable-manifest.json');
  const imports: Record<string, { files: string[] }> = JSON.parse(readFileSync(path, 'utf8'));
  return Object.values(imports).flatMap(({ files }) => files);
}
