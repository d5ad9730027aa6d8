import type { Root } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { hashContent } from '../fs/course-directory.ts';
import { formatSuggestion } from '../diagnostics/diagnostics.ts';
import { formatZodIssue } from '../yaml/schema-issues.ts';
import { isWidget, WIDGETS } from '../widgets/registry.ts';
import type { WidgetName } from '#lib/widget-data.ts';
import { getNodeSource, type LessonContext } from './context.ts';
import type { WidgetUse, WidgetPropValues } from '../widgets/definition.ts';
import {
  createAttributes,
  COMPUTED,
  isJsxElement,
  getAttributeValue,
  type JsxElement,
} from '../widgets/jsx.ts';
import { findReplacementHint } from './foreign-components.ts';
import { getDeclaredNames } from './mdx-code.ts';

/** An element's props, if all are plain data: what can't be read here can't be checked, nor sent to a browser. */
export function readLiteralProps(
  node: JsxElement,
  { diagnostics, getLocation }: LessonContext,
): Record<string, unknown> | undefined {
  const entries = node.attributes.map((attribute) =>
    attribute.type === 'mdxJsxAttribute' ? [attribute.name, getAttributeValue(attribute)] : ['...', COMPUTED],
  );
  const computed = entries.find(([, value]) => value === COMPUTED);
  if (!computed) return Object.fromEntries(entries);
  const name = String(computed[0]);
  return diagnostics.addError(
    getLocation(node),
    `The prop "${name}" of <${node.name}> is not a plain value.`,
    `Write the value itself, as in ${name}="text" or ${name}={3}.`,
  );
}

function validateChildren(
  node: JsxElement,
  name: WidgetName,
  parentName: string | null | undefined,
  context: LessonContext,
) {
  const { hasChildren, requiredParent } = WIDGETS[name];
  const reportError = (message: string, hint: string) =>
    context.diagnostics.addError(context.getLocation(node), message, hint);
  if (node.children.length > 0 && !hasChildren)
    reportError(`<${name}> does not render children.`, `Move the text out, and write <${name} … />.`);
  if (node.children.length === 0 && hasChildren)
    reportError(`<${name}> is empty.`, `Put its text between <${name}> and </${name}>.`);
  if (requiredParent && parentName !== requiredParent)
    reportError(
      `<${name}> is outside <${requiredParent}>.`,
      `Put it inside <${requiredParent}>…</${requiredParent}>.`,
    );
}

/** Returns the literal props of `node` and their parsed form, or reports every issue and returns `undefined`. */
function validateProps(node: JsxElement, name: WidgetName, context: LessonContext) {
  const rawProps = readLiteralProps(node, context);
  if (!rawProps) return undefined;
  const result = WIDGETS[name].propsSchema.safeParse(rawProps, { reportInput: true });
  if (result.success) return { rawProps, props: result.data };
  for (const { path, message, hint } of result.error.issues.flatMap((issue) =>
    formatZodIssue(issue, 'prop'),
  )) {
    const attribute = node.attributes.find((candidate) => 'name' in candidate && candidate.name === path[0]);
    context.diagnostics.addError(context.getLocation(attribute ?? node), `<${name}>: ${message}`, hint);
  }
  return undefined;
}

/** Returns the id of a widget without an `id` prop. It is a key in links and stored progress, so its form is public. */
function createDefaultId(
  node: JsxElement,
  name: WidgetName,
  props: WidgetPropValues,
  context: LessonContext,
): string {
  const normalizedSource = getNodeSource(context, node).replace(/\s+/g, ' ');
  const baseId =
    WIDGETS[name].getDefaultId?.(props) ??
    context.sharedIds[name]?.[context.metadata.widgets.filter((use) => use.name === name).length] ??
    `${name.toLowerCase()}-${hashContent(normalizedSource).slice(0, 8)}`;
  let id = baseId;
  for (let suffix = 2; context.metadata.widgets.some((use) => use.id === id); suffix++)
    id = `${baseId}-${suffix}`;
  return id;
}

function compileWidget<Name extends WidgetName>(
  node: JsxElement,
  name: Name,
  context: LessonContext,
): WidgetUse<Name> | undefined {
  const { rawProps, props } = validateProps(node, name, context) ?? {};
  if (!rawProps || !props) return undefined;
  // A duplicate explicit id is kept, so that `checkElementIds` reports it.
  const id = typeof props.id === 'string' ? props.id : createDefaultId(node, name, props, context);
  const text = toString(node);
  const inlineCode = new Set<string>();
  visit(node, 'inlineCode', ({ value }) => void inlineCode.add(value));
  const data = WIDGETS[name].compileData?.(props, node, context);
  node.attributes = createAttributes({ id });
  return { name, id, rawProps, text, inlineCode: [...inlineCode], data, location: context.getLocation(node) };
}

/** Validates each widget and replaces its props with its id, by which the page finds its data. */
export const remarkWidgets = (context: LessonContext) => (tree: Root) => {
  const authorNames = getDeclaredNames(tree);
  const routeIdsByNode = new Map<unknown, string[] | undefined>();
  visit(tree, (node, _index, parent) => {
    const routeIds = routeIdsByNode.get(parent);
    if (routeIds) routeIdsByNode.set(node, routeIds);
    // An element that another plugin created has no position.
    if (!isJsxElement(node) || !node.position || !node.name || /^[a-z][^.]*$/.test(node.name)) return;
    const { name } = node;
    if (authorNames.has(name.split('.')[0] ?? '')) return;
    if (!isWidget(name)) {
      const hint =
        findReplacementHint(name) ??
        formatSuggestion(
          name,
          [...Object.keys(WIDGETS), ...authorNames],
          `Import it, or write \\<${name}> if it is text.`,
        );
      return context.diagnostics.addError(context.getLocation(node), `Unknown component <${name}>.`, hint);
    }
    if (
      name === 'Question' &&
      node.attributes.some((attribute) => 'name' in attribute && attribute.name === 'choices')
    )
      return context.diagnostics.addError(
        context.getLocation(node),
        '<Question> has no prop "choices".',
        'Inside <Question>, write the prompt and then a list of "- [x] correct" and "- [ ] incorrect", each with "> reason" indented below it.',
      );
    validateChildren(node, name, parent && isJsxElement(parent) ? parent.name : undefined, context);
    const use = compileWidget(node, name, context);
    if (!use) return;
    const sectionData = use.data && 'routeIds' in use.data ? use.data : undefined;
    if (sectionData) routeIdsByNode.set(node, sectionData.routeIds);
    context.metadata.widgets.push({ ...use, routeIds });
  });
};
