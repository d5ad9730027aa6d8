import jsep from 'jsep';
import type { ToolResult } from '../types/events.ts';
import { createErrorResult, type Tool } from '../types/tool.ts';

/** Bounds the parser's recursion, which is one level per parenthesis or unary operator. */
const MAX_EXPRESSION_LENGTH = 500;

/** An integer is a `bigint`, so that it is exact. */
type Numeric = number | bigint;

export type ExpressionNode = Numeric | { operator: string; operands: ExpressionNode[] };

/** Hides floating-point error, as in 0.1 + 0.2. */
const SIGNIFICANT_DIGITS = 15;

/** `applyExactly` returns `undefined` if the result is not an integer. */
const BINARY_OPERATORS = new Map<
  string,
  { apply: (a: number, b: number) => number; applyExactly: (a: bigint, b: bigint) => bigint | undefined }
>([
  ['+', { apply: (a, b) => a + b, applyExactly: (a, b) => a + b }],
  ['-', { apply: (a, b) => a - b, applyExactly: (a, b) => a - b }],
  ['*', { apply: (a, b) => a * b, applyExactly: (a, b) => a * b }],
  ['/', { apply: (a, b) => a / b, applyExactly: (a, b) => (a % b ? undefined : a / b) }],
  ['%', { apply: (a, b) => a % b, applyExactly: (a, b) => a % b }],
  ['**', { apply: (a, b) => a ** b, applyExactly: (a, b) => (b < 0 ? undefined : a ** b) }],
]);

// jsep discards parentheses, which distinguish (-2) ** 2 from -2 ** 2.
jsep.hooks.add('gobble-token', function (environment) {
  const group = this.char === '(' && this.gobbleGroup();
  if (group) environment.node = { ...group, isParenthesized: true };
});

const ALLOWED_SYNTAX_HINT = 'Use only numbers, brackets and + - * / % **.';

/** Converts `value` to a `bigint` if it is an integer within `SIGNIFICANT_DIGITS`. */
const toNumeric = (value: number): Numeric =>
  Number.isInteger(value) && Math.abs(value) < 10 ** SIGNIFICANT_DIGITS ? BigInt(value) : value;

/** Converts an arithmetic node, and throws for any other kind. */
function toExpressionNode(expression: jsep.Expression): ExpressionNode {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value === 'number')
    return /^\d+$/.test(node.raw) ? BigInt(node.raw) : toNumeric(node.value);
  if (node.type === 'UnaryExpression' && '+-'.includes(node.operator)) {
    return { operator: node.operator, operands: [toExpressionNode(node.argument)] };
  }
  if (node.type === 'BinaryExpression' && BINARY_OPERATORS.has(node.operator)) {
    const left = node.left as jsep.CoreExpression;
    // jsep parses -2 ** 2 as (-2) ** 2, but the mathematical convention is -(2 ** 2).
    if (node.operator === '**' && left.type === 'UnaryExpression' && !left.isParenthesized)
      return toExpressionNode({ ...left, argument: { ...node, left: left.argument } });
    return { operator: node.operator, operands: [toExpressionNode(left), toExpressionNode(node.right)] };
  }
  const name = node.type === 'Identifier' ? node.name : node.type === 'Literal' ? node.raw : undefined;
  throw new Error(`${name ? `${name} is not a number.` : 'That is not arithmetic.'} ${ALLOWED_SYNTAX_HINT}`);
}

function assertFinite(value: number) {
  if (Number.isNaN(value)) throw new Error('The result is not a real number.');
  if (!Number.isFinite(value)) throw new Error('Overflow: the result is too large.');
}

function evaluateExpression(node: ExpressionNode): Numeric {
  if (typeof node !== 'object') {
    assertFinite(Number(node));
    return node;
  }
  const { operator } = node;
  const [a = 0, b] = node.operands.map(evaluateExpression);
  if (b === undefined) return operator === '-' ? -a : a;
  if ((!b && '/%'.includes(operator)) || (!a && operator === '**' && b < 0))
    throw new Error('Division by zero.');
  const operation = BINARY_OPERATORS.get(operator);
  // The floating-point result is checked first, which bounds the size of the exact one.
  const approximation = operation?.apply(Number(a), Number(b)) ?? NaN;
  assertFinite(approximation);
  const exactValue =
    typeof a === 'bigint' && typeof b === 'bigint' ? operation?.applyExactly(a, b) : undefined;
  return exactValue ?? toNumeric(approximation);
}

/** A large inexact value is written with an exponent, because trailing zeros would look exact. */
function formatNumeric(value: Numeric): string {
  if (typeof value === 'bigint') return `${value}`;
  const text = value.toPrecision(SIGNIFICANT_DIGITS);
  return text.includes('e') ? text.replace(/\.?0*e/, 'e') : `${Number(text)}`;
}

/** Evaluates `expression` from its parse tree, without `eval`. Every failure is returned as an error result. */
export function calculateExpression(expression: string): { result: ToolResult; tree?: ExpressionNode } {
  let tree: ExpressionNode | undefined;
  try {
    if (expression.length > MAX_EXPRESSION_LENGTH)
      throw new Error(`Keep it to ${MAX_EXPRESSION_LENGTH} characters.`);
    tree = toExpressionNode(jsep(expression));
    const text = formatNumeric(evaluateExpression(tree));
    return { tree, result: { text, isError: false } };
  } catch (error) {
    return {
      tree,
      result: createErrorResult(`Error: ${error instanceof Error ? error.message : String(error)}`),
    };
  }
}

export const calculatorTool: Tool = {
  category: 'other',
  parameters: { expression: 'string' },
  execute: ({ expression }) => calculateExpression(String(expression)).result,
};
