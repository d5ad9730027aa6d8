import { parse, type AnyNode } from 'acorn';
import { isObject } from '../../json.ts';
import type { Json } from '../entry.ts';

/** A call of `tools.<name>` in the JavaScript of an `exec` call. */
export interface ScriptCall {
  name: string;
  /** `undefined` unless the call is unconditional and its argument is a constant. */
  args?: Json;
}

/** Code inside these nodes may run any number of times. */
const CONTROL_FLOW_PATTERN = /^(If|Switch|For|While|DoWhile|Conditional|Logical|Catch)|Function/;

/** Returns the value of a constant expression, or `undefined`. No code is executed. */
function evaluateConstant(node: AnyNode | null | undefined, constants: Map<string, unknown>): unknown {
  if (node?.type === 'Literal') return node.regex || node.bigint ? undefined : node.value;
  if (node?.type === 'Identifier') return constants.get(node.name);
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
  if (node?.type !== 'ObjectExpression') return undefined;
  return Object.fromEntries(
    node.properties.flatMap((property) => {
      if (property.type !== 'Property' || property.computed) return [];
      const { key, value } = property;
      const constant = evaluateConstant(value, constants);
      const name = key.type === 'Identifier' ? key.name : evaluateConstant(key, constants);
      return constant === undefined || isObject(constant) ? [] : [[name, constant]];
    }),
  );
}

/** Lists the tool calls of `script` in source order. A script with a syntax error has none. */
export function listScriptCalls(script: string): ScriptCall[] {
  const calls: ScriptCall[] = [];
  const constants = new Map<string, unknown>();

  function visitNode(node: AnyNode, isConditional: boolean) {
    if (node.type === 'VariableDeclaration' && node.kind === 'const' && !isConditional)
      for (const { id, init } of node.declarations)
        if (id.type === 'Identifier') constants.set(id.name, evaluateConstant(init, constants));
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const { object, property, computed } = node.callee;
      if (object.type === 'Identifier' && object.name === 'tools') {
        const name = property.type === 'Identifier' && !computed ? property.name : '';
        const value = name && !isConditional ? evaluateConstant(node.arguments[0], constants) : undefined;
        const args = typeof value === 'string' ? { input: value } : isObject(value) ? value : undefined;
        calls.push({ name, args });
      }
    }
    const isChildConditional = isConditional || CONTROL_FLOW_PATTERN.test(node.type);
    for (const child of Object.values(node).flat())
      if (typeof child?.type === 'string') visitNode(child, isChildConditional);
  }

  try {
    visitNode(parse(script, { ecmaVersion: 'latest', sourceType: 'module' }), false);
    return calls;
  } catch {
    return [];
  }
}
