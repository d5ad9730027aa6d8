import { posix } from 'node:path';
import type { Parents, Root, RootContent } from 'mdast';
import type { MdxjsEsm } from 'mdast-util-mdx';
import { SKIP, visit } from 'unist-util-visit';
import type { SourceLocation } from '../diagnostics/diagnostics.ts';
import { isJsxElement, type JsxElement } from '../widgets/jsx.ts';
import type { LessonContext } from './context.ts';
import { getDeclaredNames, listImports, removeImports } from './mdx-code.ts';
import { loadPartial } from './partial-file.ts';
import { readLiteralProps } from './widgets.ts';

/** VitePress's spelling, which a `.md` file can use. */
const INCLUDE_COMMENT = /^\s*<!--\s*@include:\s*(.+?)\s*-->\s*$/;

type FileTransform = (tree: Root, context: LessonContext) => Promise<void>;

/** Replaces `{props.name}` in `tree` with that prop of `element`, and `{props.children}` with its children. */
function substituteProps(tree: Root, element: JsxElement, context: LessonContext) {
  const props = readLiteralProps(element, context) ?? {};
  let areChildrenUsed = false;
  visit(tree, (node, index = 0, parent) => {
    if (!parent || (node.type !== 'mdxTextExpression' && node.type !== 'mdxFlowExpression')) return;
    const name = /^\s*props\.(\w+)\s*$/.exec(node.value)?.[1];
    if (name === undefined) return;
    const siblings: RootContent[] = parent.children;
    if (name === 'children') {
      areChildrenUsed = true;
      // The importer's plugins have already run on the children, so they are inserted after the partial's.
      siblings[index] = { type: 'partialChildren' };
      return;
    }
    if (!Object.hasOwn(props, name))
      context.diagnostics.addError(
        context.getLocation(element),
        `<${element.name}> requires the prop "${name}".`,
        `Add ${name}="…".`,
      );
    const text = { type: 'text' as const, value: String(props[name]) };
    siblings[index] = node.type === 'mdxTextExpression' ? text : { type: 'paragraph', children: [text] };
  });
  if (element.children.length > 0 && !areChildrenUsed)
    context.diagnostics.addError(
      context.getLocation(element),
      `<${element.name}> does not render children.`,
      'Move the text out, or write {props.children} in the partial.',
    );
}

/** Replaces each node for which `getReplacement` returns nodes. The inserted nodes are not visited. */
function replaceNodes(
  tree: Root,
  getReplacement: (node: Root | RootContent, parent: Parents) => RootContent[] | undefined,
) {
  visit(tree, (node, index = 0, parent) => {
    const replacement = parent && getReplacement(node, parent);
    if (!replacement) return undefined;
    (parent.children as RootContent[]).splice(index, 1, ...replacement);
    return [SKIP, index + replacement.length];
  });
}

/** Removes the imports of partials from `tree`, and returns every node that includes one, innermost first. */
function findInclusions(tree: Root, context: LessonContext) {
  const imports = listImports(tree, context).filter(({ from }) => /\.mdx?$/i.test(from));
  removeImports(
    tree,
    imports.map(({ declaration }) => declaration),
  );
  const inclusions: { node: RootContent; from: string; location: SourceLocation }[] = [];
  visit(tree, (node) => {
    if (node.type === 'html') {
      const from = INCLUDE_COMMENT.exec(node.value)?.[1];
      if (from) inclusions.push({ node, from, location: context.getLocation(node) });
    } else if (isJsxElement(node)) {
      const match = imports.find(({ declaration }) =>
        declaration.specifiers.some(({ local }) => local.name === node.name),
      );
      if (match) inclusions.push({ node, from: match.from, location: match.location });
    }
  });
  return inclusions.toReversed();
}

/** Moves the imports and exports of a partial to `importerTree`, where they share one scope with the importer's. */
function hoistModuleNodes(tree: Root, partial: LessonContext, importerTree: Root, importer: LessonContext) {
  for (const { declaration, from } of listImports(tree, partial)) {
    if (!from.startsWith('.')) continue;
    const path = posix.relative(posix.dirname(importer.file), posix.join(posix.dirname(partial.file), from));
    declaration.source = { type: 'Literal', value: `./${path}` };
  }
  const nodes = tree.children.filter((node): node is MdxjsEsm => node.type === 'mdxjsEsm');
  tree.children = tree.children.filter(({ type }) => type !== 'mdxjsEsm');
  const getKey = (node: RootContent) => JSON.stringify(partial.getLocation(node));
  for (const node of nodes) {
    if (importerTree.children.some((other) => other.type === 'mdxjsEsm' && getKey(other) === getKey(node)))
      continue;
    const [duplicateName] = getDeclaredNames({ type: 'root', children: [node] }).intersection(
      getDeclaredNames(importerTree),
    );
    if (duplicateName === undefined) importerTree.children.push(node);
    else
      partial.diagnostics.addError(
        partial.getLocation(node),
        `"${duplicateName}" is also declared in ${importer.file} or in another of its partials.`,
        'Rename one. A lesson and its partials share one scope.',
      );
  }
}

/** Runs `transformFile` on `tree`, and replaces each use of a partial with the partial's transformed content. */
export async function expandPartials(tree: Root, context: LessonContext, transformFile: FileTransform) {
  const inclusions = findInclusions(tree, context);
  await transformFile(tree, context);
  for (const { node, from, location } of inclusions) {
    const partial = await loadPartial(from, location, context);
    if (partial) {
      if (isJsxElement(node)) substituteProps(partial.tree, node, context);
      await expandPartials(partial.tree, partial.context, transformFile);
      replaceNodes(partial.tree, ({ type }) =>
        type === 'partialChildren' && isJsxElement(node) ? structuredClone(node.children) : undefined,
      );
      hoistModuleNodes(partial.tree, partial.context, tree, context);
    }
    replaceNodes(tree, (candidate, parent) => {
      if (candidate !== node) return undefined;
      const blocks = partial?.tree.children ?? [];
      if (
        !['paragraph', 'heading', 'tableCell', 'strong', 'emphasis', 'link', 'mdxJsxTextElement'].includes(
          parent.type,
        )
      )
        return blocks;
      if (blocks.length === 1 && blocks[0]?.type === 'paragraph') return blocks[0].children;
      if (blocks.length > 0)
        context.diagnostics.addError(
          context.getLocation(node),
          `"${from}" is not a single paragraph, so it cannot be included inside a line of text.`,
          'Put it on its own line, between blank lines.',
        );
      return [];
    });
  }
}

declare module 'mdast' {
  interface RootContentMap {
    /** The position of `{props.children}` in a partial. */
    partialChildren: Node & { type: 'partialChildren' };
  }
}
