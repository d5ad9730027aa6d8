import { posix } from 'node:path';
import { stringify } from 'yaml';
import type { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { slugify, deriveTitle, stripOrderPrefix } from '#compiler/fs/names.ts';
import { isLessonFile, getLessonRoot } from '#compiler/course/lesson-files.ts';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { createFiles, openCourse, formatDisplayPath } from '../paths.ts';
import { createExercise, createLevel } from '../templates/create.ts';
import { createRun } from '../run-file.ts';

/** Prefixes `slug` with the number that sorts it after `siblingNames`, if any of them is numbered. */
function addOrderPrefix(slug: string, siblingNames: string[]): string {
  const numbers = siblingNames.flatMap((name) =>
    name === stripOrderPrefix(name) ? [] : (/^\d+/.exec(name)?.[0] ?? []),
  );
  if (numbers.length === 0 || slug !== stripOrderPrefix(slug)) return slug;
  return `${`${Math.max(...numbers.map(Number)) + 1}`.padStart(numbers[0]?.length ?? 0, '0')}-${slug}`;
}

function addLesson(directory: CourseDirectory, modules: string[], title: string, slug: string) {
  const createNameMatcher = (expectedName: string) => (name: string) =>
    slugify(stripOrderPrefix(name)) === slugify(stripOrderPrefix(expectedName));
  let parentPath = getLessonRoot(directory) || '.';
  for (const name of modules)
    parentPath = posix.join(
      parentPath,
      directory.listEntries(parentPath).find(createNameMatcher(name)) ??
        addOrderPrefix(slugify(name), directory.listEntries(parentPath)),
    );
  const duplicateFile = directory
    .listEntries(parentPath)
    .filter(isLessonFile)
    .find((name) => createNameMatcher(slug)(posix.parse(name).name));
  if (duplicateFile)
    throw new UserError(
      `${formatDisplayPath(directory.toAbsolutePath(`${parentPath}/${duplicateFile}`))} exists already, so nothing was written. Choose another name.`,
    );
  const text = `---\n${stringify({ title })}---\n\nOpen on a concrete situation, and let the reader try the thing early.\n`;
  createFiles(
    directory.root,
    [[`${parentPath}/${addOrderPrefix(slug, directory.listEntries(parentPath))}.mdx`, text]],
    'Choose another name.',
  );
}

export function runNewCommand(
  kind: 'lesson' | 'run' | 'exercise' | 'level',
  name: string,
  directoryArgument?: string,
) {
  const directory = openCourse(directoryArgument);
  const parts = name.replace(/\.(mdx?|ya?ml)$/i, '').split('/');
  const baseName = parts.pop() ?? '';
  const [slug, title] = [slugify(baseName), /\s/.test(baseName) ? baseName : deriveTitle(baseName)];
  if (![baseName, ...parts].every(slugify))
    throw new UserError(`Name "${name}" produces an empty slug. Use letters or digits.`);
  if (kind === 'lesson') return addLesson(directory, parts, title, slug);
  const path = [...parts.map(slugify), slug].join('/');
  if (kind === 'exercise') return createExercise(directory, path, title);
  if (kind === 'level') return createLevel(directory, path, title);
  const [workspace] = directory
    .listEntries('workspaces')
    .filter((entryName) => directory.getEntryType(`workspaces/${entryName}`) === 'directory');
  const write = { write: 'NOTES.md', content: 'A first note.\n' };
  const turns = [{ note: 'What to notice at this step.', calls: [write] }, { say: 'I wrote NOTES.md.' }];
  createRun(directory, path, {
    title,
    workspace,
    prompt: 'Start a file of notes.',
    turns,
  });
}
