import jsep from 'jsep';
import type { ToolResult } from '../types/events.ts';
import { createErrorResult, type Tool } from '../types/tool.ts';
import { computeModulo, createFraction, isRepresentable, type Fraction } from './fraction.ts';

/** Bounds the parser's recursion, which is one level per parenthesis or unary operator. */
const MAX_EXPRESSION_LENGTH = 500;

/** A `Fraction` is exact. A `number` approximates a value that is irrational or has too many digits. */
type Numeric = Fraction | number;

/** A leaf is the source text of a number. */
export type ExpressionNode = string | { operator: string; operands: ExpressionNode[] };

const SIGNIFICANT_DIGITS = 15;

/** `//` and `%` round towards negative infinity. `applyExactly` returns `null` if it has no exact result. */
const BINARY_OPERATORS = new Map<
  string,
  { apply: (a: number, b: number) => number; applyExactly: (a: Fraction, b: Fraction) => Fraction | null }
>([
  ['+', { apply: (a, b) => a + b, applyExactly: ([a, b], [c, d]) => createFraction(a * d + c * b, b * d) }],
  ['-', { apply: (a, b) => a - b, applyExactly: ([a, b], [c, d]) => createFraction(a * d - c * b, b * d) }],
  ['*', { apply: (a, b) => a * b, applyExactly: ([a, b], [c, d]) => createFraction(a * c, b * d) }],
  ['/', { apply: (a, b) => a / b, applyExactly: ([a, b], [c, d]) => createFraction(a * d, b * c) }],
  [
    '//',
    {
      apply: (a, b) => Math.floor(a / b),
      applyExactly: ([a, b], [c, d]) => createFraction(a * d - computeModulo(a * d, b * c), b * c),
    },
  ],
  [
    '%',
    {
      apply: (a, b) => (a % b) + (a % b && a * b < 0 ? b : 0),
      applyExactly: ([a, b], [c, d]) => createFraction(computeModulo(a * d, b * c), b * d),
    },
  ],
  [
    '**',
    {
      apply: (a, b) => a ** b,
      applyExactly: ([a, b], [c, d]) => {
        if (d !== 1n || !isRepresentable([a, b], c)) return null;
        return c < 0 ? createFraction(b ** -c, a ** -c) : [a ** c, b ** c];
      },
    },
  ],
]);

jsep.addBinaryOp('//', jsep.binary_ops['/']!);
// jsep discards parentheses, which distinguish (-2) ** 2 from -2 ** 2.
jsep.hooks.add('gobble-token', function (environment) {
  const group = this.char === '(' && this.gobbleGroup();
  if (group) environment.node = { ...group, isParenthesized: true };
});

const ALLOWED_SYNTAX_HINT = 'Use only numbers, brackets and + - * / // % **.';

/** Notation that the parser rejects, and its remedy. `$&` is the matched text. */
const NOTATION_HINTS: [RegExp, string][] = [
  [/[×✕✖·⋅∙∗]|(?<=[\d)]\s*)x(?=\s*[\d(])/i, 'Write * instead of $&.'],
  [/[÷∕⁄]|(?<=[\d)]\s*):/, 'Write / instead of $&.'],
  [/[−‐-―]/, 'Write - instead of $&.'],
  [/\^|[⁰¹²³⁴-⁹]/, 'Write a power with **, as in 2**3.'],
  [/√|sqrt/, 'Write a square root as a power, as in 9**0.5.'],
  [/\d[,_'’\s]\d|\.\d+\.\d/, 'Write numbers without thousands separators, and with . as the decimal point.'],
  [/[\d)]\s*\(|\)\s*\d/, 'Write * between factors, as in 2*(3+4).'],
  [/%\s*(?:$|[*/)]|of)/, '% is the remainder. Write 15% as 0.15.'],
];

/** Converts `value` to a `Fraction` if it is an integer within `SIGNIFICANT_DIGITS`. */
const toNumeric = (value: number): Numeric =>
  Number.isInteger(value) && Math.abs(value) < 10 ** SIGNIFICANT_DIGITS ? [BigInt(value), 1n] : value;

const toNumber = (value: Numeric) =>
  typeof value === 'number' ? value : Number(value[0]) / Number(value[1]);

function parseNumber(text: string): Numeric {
  assertFinite(Number(text));
  const [mantissa = '', exponent = '0'] = text.split(/e/i);
  const [integerDigits, decimalDigits = ''] = mantissa.split('.');
  const scale = Number(exponent) - decimalDigits.length;
  if (!Number.isFinite(10 ** Math.abs(scale))) return Number(text);
  const [digits, factor] = [BigInt(integerDigits + decimalDigits), 10n ** BigInt(Math.abs(scale))];
  const value = scale < 0 ? createFraction(digits, factor) : createFraction(digits * factor);
  return isRepresentable(value) ? value : Number(text);
}

/** Converts an arithmetic node, and throws for any other kind. */
function toExpressionNode(expression: jsep.Expression): ExpressionNode {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Literal' && typeof node.value === 'number' && !Number.isNaN(node.value)) return node.raw;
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
  throw new Error(name ? `${name} is not a number.` : 'That is not arithmetic.');
}

/** Throws an error with a remedy if `expression` is not arithmetic. */
function parseExpression(expression: string): ExpressionNode {
  try {
    return toExpressionNode(jsep(expression));
  } catch (error) {
    const hints = NOTATION_HINTS.flatMap(([pattern, hint]) => {
      const match = pattern.exec(expression);
      return match ? hint.replace('$&', match[0]) : [];
    });
    const reason = (error as Error).message.replace(/\.?$/, '.');
    throw new Error(hints.join(' ') || `${reason} ${ALLOWED_SYNTAX_HINT}`, { cause: error });
  }
}

function assertFinite(value: number) {
  if (Number.isNaN(value)) throw new Error('The result is not a real number.');
  if (!Number.isFinite(value)) throw new Error('Overflow: the result is too large.');
}

function evaluateExpression(node: ExpressionNode): Numeric {
  if (typeof node === 'string') return parseNumber(node);
  const { operator } = node;
  const [a = 0, b] = node.operands.map(evaluateExpression);
  if (b === undefined) return operator === '+' ? a : typeof a === 'number' ? -a : [-a[0], a[1]];
  const [left, right] = [toNumber(a), toNumber(b)];
  if ((!right && ['/', '//', '%'].includes(operator)) || (!left && operator === '**' && right < 0))
    throw new Error('Division by zero.');
  const operation = BINARY_OPERATORS.get(operator);
  const approximation = operation?.apply(left, right) ?? NaN;
  assertFinite(approximation);
  const exactValue = typeof a === 'object' && typeof b === 'object' && operation?.applyExactly(a, b);
  return exactValue && isRepresentable(exactValue) ? exactValue : toNumeric(approximation);
}

/** A large inexact value is written with an exponent, because trailing zeros would look exact. */
function formatNumeric(value: Numeric): string {
  if (typeof value === 'object' && value[1] === 1n) return `${value[0]}`;
  const text = toNumber(value).toPrecision(SIGNIFICANT_DIGITS);
  return text.includes('e') ? text.replace(/\.?0*e/, 'e') : `${Number(text)}`;
}

/** Evaluates `expression` from its parse tree, without `eval`. Every failure is returned as an error result. */
export function calculateExpression(expression: string): { result: ToolResult; tree?: ExpressionNode } {
  let tree: ExpressionNode | undefined;
  try {
    if (expression.length > MAX_EXPRESSION_LENGTH)
      throw new Error(`Keep it to ${MAX_EXPRESSION_LENGTH} characters.`);
    tree = parseExpression(expression);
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
