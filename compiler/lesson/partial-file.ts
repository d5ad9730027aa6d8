import { posix } from 'node:path';
import { createProcessor } from '@mdx-js/mdx';
import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { formatSuggestion, type SourceLocation } from '../diagnostics/diagnostics.ts';
import type { LessonContext } from './context.ts';
import { convertDirectiveFences } from './directive-fences.ts';
import { MAX_LESSON_BYTES, readLessonFile } from './lesson-file.ts';
import { reportSyntaxError } from './mdx-syntax.ts';
import { isMdxFile, loadSyntaxPlugins } from './syntax-plugins.ts';

/** Partials that include each other several times would otherwise grow a lesson exponentially. */
const MAX_INCLUSION_COUNT = 200;

/** Returns the course file that `specifier` names, or reports why it cannot be included. */
function resolvePartial(specifier: string, location: SourceLocation, context: LessonContext) {
  const { dependencyTracker, diagnostics, directory, metadata } = context;
  const baseDirectory = posix.dirname(context.file);
  const path = posix.join(specifier.startsWith('/') ? '.' : baseDirectory, specifier);
  const file = dependencyTracker.resolvePath(path);
  if (!file) {
    const knownFiles = directory.listFilesRecursively('').filter((name) => /(^|\/)_.*\.mdx?$/i.test(name));
    return diagnostics.addError(
      location,
      `There is no partial "${specifier}" in the course.`,
      formatSuggestion(
        specifier,
        knownFiles.map((name) => posix.relative(baseDirectory, name).replace(/^(?!\.\.\/)/, './')),
        'Give a path from this file.',
      ),
    );
  }
  if (!posix.basename(file).startsWith('_') && dependencyTracker.findLessonSlug(file))
    return diagnostics.addError(
      location,
      `A lesson can't include another, as with "${specifier}".`,
      'Link to it, or start its file name with "_" to make it a partial.',
    );
  const chain = [...context.importers, context.file];
  if (chain.includes(file))
    return diagnostics.addError(
      location,
      `Partials include each other in a cycle: ${[...chain.slice(chain.indexOf(file)), file].join(' → ')}.`,
      'Remove one of these inclusions.',
    );
  if (metadata.partials.length >= MAX_INCLUSION_COUNT)
    return diagnostics.addError(
      location,
      `The lesson includes partials more than ${MAX_INCLUSION_COUNT} times.`,
      'Split the lesson.',
    );
  metadata.partials.push(file);
  dependencyTracker.trackFile(file);
  // Reports an unreadable file at `location`.
  return directory.readBytes(file, MAX_LESSON_BYTES, diagnostics, location) && file;
}

async function parseFile(context: LessonContext): Promise<Root | undefined> {
  let parsedTree: Root | undefined;
  // MDX's own transforms run first. The rest of its pipeline receives an empty tree.
  const captureTree = () => (tree: Root) => {
    parsedTree = tree;
    return { type: 'root', children: [] };
  };
  const source = convertDirectiveFences(context.source);
  const remarkPlugins = [...(await loadSyntaxPlugins(source)), captureTree];
  try {
    await createProcessor({ format: isMdxFile(context.file) ? 'mdx' : 'md', remarkPlugins }).process(source);
  } catch (error) {
    if (!(error instanceof Error && 'reason' in error)) throw error;
    reportSyntaxError({ ...error, reason: String(error.reason) }, context);
  }
  return parsedTree;
}

/** Returns the syntax tree of the partial at `specifier` and the context for its plugins, or reports an error. */
export async function loadPartial(specifier: string, location: SourceLocation, importer: LessonContext) {
  const file = resolvePartial(specifier, location, importer);
  const partial = file && readLessonFile(importer.directory, file, importer.diagnostics);
  if (!partial) return undefined;
  const importers = [...importer.importers, importer.file];
  const context: LessonContext = { ...importer, file, source: partial.body, importers };
  const tree = await parseFile(context);
  if (!tree) return undefined;
  // Footnote and link labels are local to a file.
  const inclusionNumber = context.metadata.partials.length;
  visit(tree, (node) => void ('identifier' in node && (node.identifier += `-partial-${inclusionNumber}`)));
  context.sourceMap.addFile(file, partial.body, tree);
  return { tree, context };
}
