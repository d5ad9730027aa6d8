import type { Expression, Node as EstreeNode } from 'estree';
import { valueToEstree } from 'estree-util-value-to-estree';
import type { MdxJsxAttribute, MdxJsxFlowElement, MdxJsxTextElement } from 'mdast-util-mdx';
import type { Node } from 'unist';

export type JsxElement = MdxJsxFlowElement | MdxJsxTextElement;

export const isJsxElement = (node: Node): node is JsxElement =>
  node.type === 'mdxJsxFlowElement' || node.type === 'mdxJsxTextElement';

export function createAttribute(name: string, value: unknown): MdxJsxAttribute {
  if (typeof value === 'string') return { type: 'mdxJsxAttribute', name, value };
  const body = [{ type: 'ExpressionStatement' as const, expression: valueToEstree(value) }];
  const estree = { type: 'Program' as const, sourceType: 'module' as const, body };
  return {
    type: 'mdxJsxAttribute',
    name,
    value: { type: 'mdxJsxAttributeValueExpression', value: '', data: { estree } },
  };
}

export const createAttributes = (props: object) =>
  Object.entries(props).flatMap(([name, value]) => (value === undefined ? [] : createAttribute(name, value)));

/** Creates a JSX element node. It is valid in Markdown lessons as well as in MDX. */
export const createElement = (
  name: string,
  props: object,
  children: MdxJsxFlowElement['children'] = [],
): MdxJsxFlowElement => ({
  type: 'mdxJsxFlowElement',
  name,
  attributes: createAttributes(props),
  children,
});

/** Marks an expression that is not a literal. */
export const COMPUTED = Symbol('computed');

function evaluateLiteral(node: EstreeNode | Expression | null | undefined): unknown {
  if (node?.type === 'Literal' && !('regex' in node) && !('bigint' in node)) return node.value;
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node?.type === 'UnaryExpression' && node.operator === '-' && node.argument.type === 'Literal')
    return -Number(node.argument.value);
  if (node?.type === 'ArrayExpression') {
    const items = node.elements.map(evaluateLiteral);
    return items.includes(COMPUTED) ? COMPUTED : items;
  }
  if (node?.type !== 'ObjectExpression') return COMPUTED;
  const entries = node.properties.map((property) =>
    property.type === 'Property' && !property.computed
      ? [
          property.key.type === 'Identifier' ? property.key.name : evaluateLiteral(property.key),
          evaluateLiteral(property.value),
        ]
      : ['', COMPUTED],
  );
  return entries.some(([, value]) => value === COMPUTED) ? COMPUTED : Object.fromEntries(entries);
}

/** Returns the attribute's literal value, or `COMPUTED`. */
export function getAttributeValue({ value }: MdxJsxAttribute): unknown {
  if (value === null || value === undefined) return true;
  if (typeof value === 'string') return value;
  const [statement] = value.data?.estree?.body ?? [];
  return evaluateLiteral(statement?.type === 'ExpressionStatement' ? statement.expression : undefined);
}
