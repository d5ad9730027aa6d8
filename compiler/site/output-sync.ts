import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import { writeFileAtomically } from '../fs/atomic-write.ts';
import { isPathWithin } from '../fs/course-directory.ts';
import { UserError } from '../diagnostics/diagnostics.ts';
import { BUILD_MANIFEST_FILE } from '../fs/directories.ts';

/** File contents by site-relative path. */
export type SiteFiles = Map<string, string | Uint8Array>;

const manifestSchema = z.object({ basePath: z.string(), files: z.array(z.string()) });

/** Returns the manifest of the previous build in `outputDirectory`, or `undefined` if there is none. */
export function readBuildManifest(outputDirectory: string) {
  const path = join(outputDirectory, BUILD_MANIFEST_FILE);
  if (!existsSync(path)) return undefined;
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    throw new UserError(`${path} is not a valid build manifest. Build into an empty directory.`);
  }
}

const listParentDirectories = (file: string): string[] =>
  posix.dirname(file) === '.' ? [] : [posix.dirname(file), ...listParentDirectories(posix.dirname(file))];

/** Updates `outputDirectory` to contain `files`. It replaces and removes only files that a previous build wrote. */
export function syncOutputDirectory(files: SiteFiles, outputDirectory: string, basePath: string) {
  const statEntry = (file: string) =>
    existsSync(dirname(join(outputDirectory, file))) &&
    lstatSync(dirname(join(outputDirectory, file))).isFile()
      ? undefined
      : lstatSync(join(outputDirectory, file), { throwIfNoEntry: false });
  // A listed path that now goes through a symbolic link refers to a file that no build wrote.
  const isLinked = (file: string) =>
    [...listParentDirectories(file), file].some((path) => statEntry(path)?.isSymbolicLink());
  const managedFiles = new Set(
    readBuildManifest(outputDirectory)?.files.filter(
      (file) => isPathWithin(outputDirectory, join(outputDirectory, file)) && !isLinked(file),
    ),
  );
  const isUnmanagedFile = (file: string, content: string | Uint8Array) =>
    !managedFiles.has(file) &&
    statEntry(file) &&
    !(statEntry(file)?.isFile() && readFileSync(join(outputDirectory, file)).equals(Buffer.from(content)));
  const directories = [...new Set([...files.keys()].flatMap(listParentDirectories))].sort();
  const conflictingPath =
    directories.find((directory) => statEntry(directory)?.isDirectory() === false) ??
    [...files].find(([file, content]) => isUnmanagedFile(file, content))?.[0];
  if (conflictingPath)
    throw new UserError(
      `Cannot overwrite ${join(outputDirectory, conflictingPath)}: it is not listed in ${BUILD_MANIFEST_FILE}. Move it, or choose another directory with --out.`,
    );

  const writeManifest = (paths: Iterable<string>) =>
    writeFileAtomically(
      join(outputDirectory, BUILD_MANIFEST_FILE),
      JSON.stringify({ basePath, files: [...paths] }),
    );
  for (const directory of ['.', ...directories])
    mkdirSync(join(outputDirectory, directory), { recursive: true });
  writeManifest(new Set([...managedFiles, ...files.keys()]));
  // Pages are written last, so that a server never serves a page whose scripts are missing.
  for (const isPage of [false, true]) {
    for (const [file, content] of files)
      if (/\.html$|^sw\.js$/.test(file) === isPage) writeFileAtomically(join(outputDirectory, file), content);
  }
  for (const file of [...managedFiles].filter(
    (managedFile) => !files.has(managedFile) && statEntry(managedFile)?.isFile(),
  )) {
    rmSync(join(outputDirectory, file));
    for (const directory of listParentDirectories(file))
      if (readdirSync(join(outputDirectory, directory)).length === 0)
        rmdirSync(join(outputDirectory, directory));
  }
  writeManifest(files.keys());
}
