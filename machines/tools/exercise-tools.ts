/** Pi's tools with the rare cases that only a learner's input needs. Lesson pages do not load these. */
import { createErrorResult, type Tool } from '../types/tool.ts';
import { normalizePath } from './arguments.ts';
import { editTool, parseEdits } from './edit.ts';
import { getErrorCode } from './file-lookup.ts';
import { readTool } from './read.ts';
import { PI_TOOLS } from './registry.ts';
import { normalizeNewlines } from './replacements.ts';

/** Returns `path`, then the variants that Pi tries for file names that macOS generates. */
export const listPathVariants = (path: string) =>
  [path, path.replace(/\p{Zs}/gu, ' ')].flatMap((text) => [
    text,
    text.replace(/ (?=[AP]M\.)/gi, '\u202F'),
    text.normalize('NFD'),
    text.replace(/'/g, '’'),
    text.normalize('NFD').replace(/'/g, '’'),
  ]);

/** Makes `tool` use the first variant of its `path` argument that exists, as Pi's `read` and `edit` do. */
const addPathVariants = (tool: Tool): Tool => ({
  ...tool,
  execute(args, fileMap) {
    const variants = new Set(listPathVariants(`${args.path}`));
    const path = [...variants].find((variant) => getErrorCode(variant, fileMap) !== 'ENOENT') ?? args.path;
    const result = tool.execute({ ...args, path }, fileMap);
    // Pi checks several variants with another system call, which its error names.
    return result.isError && variants.size > 1
      ? { ...result, text: result.text.replace(/^(E[^']+), access/, '$1, lstat') }
      : result;
  },
});

/** Pi fails to map an inexact match back to a file that is empty, or whose unterminated last line is blank. */
const strictEditTool: Tool = {
  ...editTool,
  execute(args, fileMap) {
    const result = editTool.execute(args, fileMap);
    if (result.isError && !result.text.startsWith('No changes')) return result;
    const content = normalizeNewlines(fileMap.get(normalizePath(args.path)) ?? '').replace(/^\uFEFF/, '');
    if (parseEdits(args).every(({ oldText }) => content.includes(oldText))) return result;
    if (content === '') return createErrorResult('Replacement range is outside the base content.');
    return /(^|\n)[^\S\n]+$/.test(content)
      ? createErrorResult(
          'Cannot preserve unchanged lines because the base content has a different line count.',
        )
      : result;
  },
};

export const EXERCISE_TOOLS: ReadonlyMap<string, Tool> = new Map(PI_TOOLS)
  .set('read', addPathVariants(readTool))
  .set('edit', addPathVariants(strictEditTool));
