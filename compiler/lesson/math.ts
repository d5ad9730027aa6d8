import type { Code, Root, RootContent } from 'mdast';
import type { InlineMath, Math as BlockMath } from 'mdast-util-math';
import { visit } from 'unist-util-visit';
import { createElement } from '../widgets/jsx.ts';
import { getNodeSource, type LessonContext } from './context.ts';

type FormulaNode = InlineMath | BlockMath | Code;

async function typesetFormula(node: FormulaNode, context: LessonContext): Promise<RootContent> {
  const { default: temml } = await import('temml');
  const isInline = node.type === 'inlineMath';
  try {
    const displayMode = !isInline || node.data?.isDisplay === true;
    const mathml = temml.renderToString(node.value, { displayMode, throwOnError: true });
    context.stylesheets.add('math');
    // The child is not rendered. It is the formula's text in a heading's id and a question's label.
    const element = createElement('Formula', { mathml, isDisplay: displayMode });
    return { ...element, type: 'mdxJsxTextElement', children: [{ type: 'text', value: node.value }] };
  } catch (error) {
    const reason = (error instanceof Error ? error.message : String(error))
      .trim()
      .split(/ at (?:position|end)|\n/)[0];
    context.diagnostics.addWarning(
      context.getLocation(node),
      `This formula cannot be typeset, so its source is shown. ${reason}.`,
      'Correct the TeX. For a literal dollar sign, write \\$.',
    );
    return isInline
      ? { type: 'text', value: getNodeSource(context, node) }
      : { type: 'code', lang: 'latex', value: node.value };
  }
}

/** Replaces each formula, and each code block in the language `math`, with MathML. */
export const remarkMath = (context: LessonContext) => async (tree: Root) => {
  const formulas: [FormulaNode, number, RootContent[]][] = [];
  visit(tree, (node, index = 0, parent) => {
    const isFormula =
      node.type === 'inlineMath' || node.type === 'math' || (node.type === 'code' && node.lang === 'math');
    if (isFormula && parent) formulas.push([node, index, parent.children]);
  });
  for (const [node, index, siblings] of formulas) siblings[index] = await typesetFormula(node, context);
};
