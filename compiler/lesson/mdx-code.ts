import type { ImportDeclaration, Program } from 'estree';
import type { Root } from 'mdast';
import type { MdxFlowExpression, MdxjsEsm, MdxTextExpression } from 'mdast-util-mdx';
import { analyze } from 'periscopic';
import { visit } from 'unist-util-visit';
import { getNodeSource, type LessonContext } from './context.ts';
import { isJsxElement } from '../widgets/jsx.ts';
import { escapeBraces } from './mdx-syntax.ts';

/**
 * The allowed globals. Others, such as `name` or `process`, depend on the machine and usually indicate unescaped text.
 */
const GLOBALS = [
  'frontmatter',
  'undefined',
  'Math',
  'JSON',
  'Date',
  'Intl',
  'Array',
  'Object',
  'String',
  'Number',
];

/** Returns the names declared by the lesson's imports and exports. */
export function getDeclaredNames(tree: Root): Set<string> {
  const body = tree.children.flatMap((node) =>
    node.type === 'mdxjsEsm' ? (node.data?.estree?.body ?? []) : [],
  );
  return new Set(
    analyze({ type: 'Program', sourceType: 'module', body } as Program).scope.declarations.keys(),
  );
}

/** Returns the import declarations of `tree`, each with its module specifier and location. */
export function listImports(tree: Root, { getLocation }: LessonContext) {
  return tree.children.flatMap((node) => {
    if (node.type !== 'mdxjsEsm') return [];
    const location = getLocation(node);
    const statements = node.data?.estree?.body ?? [];
    return statements
      .filter((statement) => statement.type === 'ImportDeclaration')
      .map((declaration) => {
        const line = declaration.loc?.start.line ?? location.line;
        return { declaration, from: String(declaration.source.value), location: { ...location, line } };
      });
  });
}

export function removeImports(tree: Root, declarations: ImportDeclaration[]) {
  for (const node of tree.children) {
    const program = node.type === 'mdxjsEsm' ? node.data?.estree : undefined;
    if (program)
      program.body = program.body.filter(
        (statement) => !declarations.some((declaration) => declaration === statement),
      );
  }
}

function validateImports(node: MdxjsEsm, { diagnostics, getLocation, metadata }: LessonContext) {
  metadata.hasCode = true;
  for (const statement of node.data?.estree?.body ?? []) {
    if (statement.type !== 'ImportDeclaration') continue;
    const from = String(statement.source.value);
    if (from === 'react') {
      diagnostics.addError(
        getLocation(node),
        "React's hooks don't work inside a lesson.",
        'Move the component to a .tsx file beside the lesson, and import that.',
      );
    }
  }
}

function validateExpression(
  node: MdxFlowExpression | MdxTextExpression,
  knownNames: Set<string>,
  context: LessonContext,
) {
  const [statement] = node.data?.estree?.body ?? [];
  const source = getNodeSource(context, node);
  if (statement?.type !== 'ExpressionStatement' && node.value.trim() !== '') return;
  const expression = statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
  // periscopic counts an identifier as a reference only inside a parent node, so the whole statement is analysed.
  const { scope, globals } = analyze({
    type: 'Program',
    sourceType: 'module',
    body: statement ? [statement] : [],
  });
  const isString =
    expression?.type === 'TemplateLiteral' ||
    (expression?.type === 'Literal' && typeof expression.value === 'string');
  const unknown = [...globals.keys()].find((name) => !knownNames.has(name));
  // {1,2} and {} reference no name. They are text that MDX would evaluate and so alter.
  if (unknown || (scope.references.size === 0 && !isString && !node.value.includes('<'))) {
    const reason = unknown ? `"${unknown}" is not defined` : 'it would not be shown as written';
    context.diagnostics.addError(
      context.getLocation(node),
      `MDX reads ${source} as code, and ${reason}.`,
      `Write ${escapeBraces(source)}`,
    );
  } else if (!isString) context.metadata.hasCode = true;
}

/** Reports expressions and imports that would otherwise fail at render time. */
export const remarkValidateExpressions = (context: LessonContext) => (tree: Root) => {
  const knownNames = new Set([...GLOBALS, ...getDeclaredNames(tree)]);
  visit(tree, (node) => {
    if (node.type === 'mdxjsEsm') validateImports(node, context);
    if (node.type === 'mdxFlowExpression' || node.type === 'mdxTextExpression')
      validateExpression(node, knownNames, context);
    if (isJsxElement(node) && /^[a-z]/.test(node.name ?? '') && node.attributes.length > 0)
      context.metadata.hasCode = true;
  });
};
