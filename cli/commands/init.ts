import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { createJsonSchemaFiles } from '#compiler/resources/json-schemas.ts';
import { slugify } from '#compiler/fs/names.ts';
import { listFiles, PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { planPagesWorkflow } from '../pages-workflow.ts';
import { createFiles, formatDisplayPath } from '../paths.ts';

const STARTER_DIRECTORY = join(PACKAGE_ROOT, 'starter');

export function runInitCommand(directoryArgument = '.') {
  const root = resolve(directoryArgument);
  // Courses with equal ids accept each other's progress files, and directory names such as "course" are common.
  const id = `${slugify(basename(root)) || 'course'}-${randomBytes(4).toString('hex')}`;
  const starterFiles = listFiles(STARTER_DIRECTORY).map(
    (file) =>
      [
        file,
        readFileSync(join(STARTER_DIRECTORY, file), 'utf8').replace(
          /^id: .*/m,
          () => `id: ${JSON.stringify(id)}`,
        ),
      ] as const,
  );
  const optionalFiles = [
    ...createJsonSchemaFiles(),
    ['.gitignore', 'node_modules/\nout/\nclass-report/\n/course.zip\n'] as const,
  ].filter(([file]) => !existsSync(join(root, file)));
  const workflow = planPagesWorkflow(root);
  createFiles(
    root,
    [...starterFiles, ...optionalFiles, ...workflow.files],
    'Specify an empty directory, as in "npx --no turn-by-turn init my-course".',
  );
  if (workflow.notice) console.log(`\n${workflow.notice}`);
  console.log(
    `\nSee it with: npx --no turn-by-turn dev${root === resolve() ? '' : ` ${JSON.stringify(formatDisplayPath(root))}`}`,
  );
}
