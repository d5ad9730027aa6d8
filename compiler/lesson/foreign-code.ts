import { posix } from 'node:path';
import type { Code, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import type { LessonContext } from './context.ts';
import { getTagHint, INCLUDE_HINT } from './foreign-syntax.ts';

const DIRECTIVE_OPTIONS = /^(?:---\n[\s\S]*?\n---(?:\n|$)|(?::[\w-]+:.*(?:\n|$))+)\n*/;
const WHOLE_FILE_INCLUDE = /^(?:\{\{ ?#include +([^\s:}]+)(?::(\d+)(?::(\d+))?)? *\}\}|--8<-- "([^":]+)")$/;
/** In these languages an unresolved inclusion is the subject of the example. */
const TEMPLATE_LANGUAGE = /^(md|mdx|markdown|hbs|handlebars|jinja|liquid|twig|django|html)\b/i;
const INCLUDE_LINE = /^\s*(?:\{\{ ?#(?:\w*include|playground) |-+8<-+ +"|\{!.*!\}|\{% *include\w* )/;

/** Converts a MyST directive that contains code to a plain code block, and reports any other. */
function convertDirective(node: Code, name: string, context: LessonContext) {
  const options = DIRECTIVE_OPTIONS.exec(node.value)?.[0] ?? '';
  const getOption = (key: string) => new RegExp(`^:?${key}: *(.+)`, 'm').exec(options)?.[1];
  const value = node.value.slice(options.length);
  const hidingTag = /\b(?:remove|hide)[-_](?:cell|input)\b/.exec(options)?.[0];
  if (hidingTag)
    context.diagnostics.addError(
      context.getLocation(node),
      `The tag "${hidingTag}" has no effect here, so this code would be published.`,
      'Delete the cell, or remove the tag. To collapse it, put ":::details Title" and ":::" around it.',
    );
  if (name === 'math' || name === 'mermaid') Object.assign(node, { lang: name, meta: null, value });
  else if (/^(code|code-block|code-cell|sourcecode)$/.test(name)) {
    const [title, marked] = [getOption('caption'), getOption('emphasize-lines')];
    const meta = [title && `title="${title}"`, marked && `{${marked}}`].filter(Boolean).join(' ');
    Object.assign(node, { lang: node.meta ?? 'text', meta, value });
  } else
    context.diagnostics.addWarning(
      context.getLocation(node),
      `The directive "{${name}}" is not supported, so its content is shown as code.`,
      getTagHint(name),
    );
}

/** Converts a block that only includes a course file to `file=`, and reports any other inclusion. */
function convertInclusion(node: Code, context: LessonContext) {
  const location = context.getLocation(node);
  const [, mdBookPath, firstLine, lastLine = firstLine, snippetPath] =
    WHOLE_FILE_INCLUDE.exec(node.value.trim()) ?? [];
  const path = mdBookPath ?? snippetPath;
  if (path && context.dependencyTracker.resolvePath(posix.join(posix.dirname(location.file), path))) {
    node.meta = `${node.meta ?? ''} file="${path}"${firstLine ? ` lines=${firstLine}-${lastLine}` : ''}`;
    node.value = '';
  }
  if (TEMPLATE_LANGUAGE.test(node.lang ?? '')) return;
  for (const [index, text] of node.value.split('\n').entries())
    if (INCLUDE_LINE.test(text))
      context.diagnostics.addWarning(
        { ...location, line: location.line + index + 1 },
        `"${text.trim()}" includes nothing, and is shown as written.`,
        INCLUDE_HINT,
      );
}

/** Reports the first line that mdBook and rustdoc hide. It is not valid Rust. */
function reportHiddenLines(node: Code, { diagnostics, getLocation }: LessonContext) {
  const [, firstLine = 1, lastLine = Infinity] = /\blines="?(\d+)-(\d+)/.exec(node.meta ?? '') ?? [];
  const index = node.value
    .split('\n')
    .findIndex(
      (text, lineIndex) =>
        /^\s*# /.test(text) && lineIndex >= Number(firstLine) - 1 && lineIndex < Number(lastLine),
    );
  if (index === -1) return;
  const location = getLocation(node);
  diagnostics.addWarning(
    { ...location, line: location.line + index + 1 },
    'Lines of Rust that start with "# " are not hidden.',
    'Remove them, or select the other lines with lines=3-9 after the language.',
  );
}

/** Converts the code blocks of MyST, mdBook and MkDocs to ours. */
export const remarkForeignCode = (context: LessonContext) => (tree: Root) => {
  visit(tree, 'code', (node) => {
    const directiveName = /^\{([a-z][\w:-]*)\}$/i.exec(node.lang ?? '')?.[1];
    if (directiveName) convertDirective(node, directiveName, context);
    else convertInclusion(node, context);
    if (/^(rust|rs)\b/.test(node.lang ?? '')) reportHiddenLines(node, context);
  });
};
