import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { UserError } from '#compiler/diagnostics/diagnostics.ts';
import { isPathWithin } from '#compiler/fs/course-directory.ts';
import { IgnoreRules } from '#compiler/fs/ignore-rules.ts';
import template from './pages-workflow.yaml' with { type: 'text' };
import { formatDisplayPath } from './paths.ts';

const listAncestors = (directory: string): string[] =>
  dirname(directory) === directory ? [directory] : [directory, ...listAncestors(dirname(directory))];

const getRelativePath = (from: string, to: string) => relative(from, to).replaceAll(sep, '/') || '.';

/** Returns the version specifier of this package in the `package.json` of `directory`, if it has one. */
function readDependencySpecifier(directory: string): string | undefined {
  const path = join(directory, 'package.json');
  if (!existsSync(path)) return undefined;
  try {
    const { dependencies, devDependencies } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    return { ...dependencies, ...devDependencies }['turn-by-turn'];
  } catch (error) {
    throw new UserError(
      `Cannot read ${formatDisplayPath(path)}, so nothing was written. Fix that file: ${String(error)}`,
    );
  }
}

/** Returns why `npm ci` would not install this package in a fresh checkout, or `undefined` if no cause is known. */
function explainMissingPackage(packageDirectory: string, repositoryRoot: string) {
  const specifier = readDependencySpecifier(packageDirectory);
  const remedy = `run "npm pack" in a clone of Turn by Turn, move the tarball to ${packageDirectory}, and run "npm install ./turn-by-turn-*.tgz" there.`;
  if (!specifier) return `The workflow needs turn-by-turn in package.json. Before you push, ${remedy}`;
  if (!specifier.startsWith('file:')) return undefined;
  const path = resolve(packageDirectory, specifier.slice('file:'.length));
  if (!isPathWithin(repositoryRoot, path))
    return `The workflow cannot install "${specifier}", which is outside the repository. Before you push, ${remedy}`;
  const file = getRelativePath(repositoryRoot, path);
  return (
    new IgnoreRules(repositoryRoot).findRule(file, false) &&
    `The workflow needs ${file}, which git ignores. Add it with "git add --force".`
  );
}

/** Returns the GitHub Pages workflow to create, by its path from `courseRoot`, and a notice for the user. */
export function planPagesWorkflow(courseRoot: string): {
  files: [path: string, content: string][];
  notice?: string;
} {
  const ancestors = listAncestors(courseRoot);
  const gitRoot = ancestors.find((directory) => existsSync(join(directory, '.git')));
  const packageDirectory =
    ancestors
      .filter((directory) => !gitRoot || isPathWithin(gitRoot, directory))
      .find(readDependencySpecifier) ?? courseRoot;
  // GitHub reads workflows only at the repository's root.
  const repositoryRoot = gitRoot ?? packageDirectory;
  const workflowsDirectory = join(repositoryRoot, '.github/workflows');
  const workflowPath = join(workflowsDirectory, 'pages.yml');
  // A repository has one Pages site, so a second workflow would replace what the first one publishes.
  const existingPath = globSync('*.{yml,yaml}', { cwd: workflowsDirectory })
    .map((name) => join(workflowsDirectory, name))
    .find(
      (path) =>
        path === workflowPath || /deploy-pages|gh-pages|github-pages/.test(readFileSync(path, 'utf8')),
    );
  if (existingPath)
    return {
      files: [],
      notice: `No GitHub Pages workflow was written, because ${formatDisplayPath(existingPath)} exists. To publish this course, add its build step there.`,
    };
  const content = template.replace(/(PACKAGE|COURSE)_DIRECTORY/g, (_placeholder, name) =>
    JSON.stringify(getRelativePath(repositoryRoot, name === 'PACKAGE' ? packageDirectory : courseRoot)),
  );
  return {
    files: [[relative(courseRoot, workflowPath), content]],
    notice: explainMissingPackage(packageDirectory, repositoryRoot),
  };
}
