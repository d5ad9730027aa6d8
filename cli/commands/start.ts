import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BUNDLED_COURSE_DIRECTORY, getCacheDirectory } from '#compiler/fs/directories.ts';
import { readBuildManifest } from '#compiler/site/output-sync.ts';
import { startListening, createSiteServer } from '../servers/static-server.ts';
import { openCourse } from '../paths.ts';

export async function runStartCommand(
  directoryArgument: string | undefined,
  options: { port: number; basePath?: string },
) {
  const directory = openCourse(directoryArgument ?? BUNDLED_COURSE_DIRECTORY);
  const buildManifest = readBuildManifest(directory.root);
  const basePath = buildManifest?.basePath ?? options.basePath ?? '';
  const outputDirectory = buildManifest
    ? directory.root
    : join(
        getCacheDirectory(directory.root) ?? mkdtempSync(join(tmpdir(), 'turn-by-turn-')),
        `site${basePath.replaceAll('/', '-')}`,
      );
  if (!buildManifest)
    await (await import('./build.ts')).buildSite(directory, { out: outputDirectory, basePath });
  console.log(
    `Serving at ${await startListening(createSiteServer(outputDirectory, basePath), options.port)}${basePath}/`,
  );
  if (directoryArgument === undefined && existsSync('course.yaml'))
    console.log(
      'That is Turn by Turn itself. For the course in this directory, run "npx --no turn-by-turn start ."',
    );
}
