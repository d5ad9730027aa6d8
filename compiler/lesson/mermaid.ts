import type { Code, Root, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import { createElement } from '../widgets/jsx.ts';
import type { LessonContext } from './context.ts';
import { DiagramSyntaxError } from './mermaid-flowchart.ts';

async function createDiagram(node: Code, id: string, context: LessonContext): Promise<RootContent> {
  const { drawDiagram } = await import('./mermaid-svg.ts');
  const location = context.getLocation(node);
  const addWarning = (lineIndex: number, message: string) =>
    context.diagnostics.addWarning(
      { ...location, line: location.line + 1 + lineIndex },
      message,
      'Correct or simplify it, or use an image. The supported types are flowchart, sequenceDiagram, stateDiagram, classDiagram, erDiagram and xychart.',
    );
  try {
    const { omittedStatement, ...props } = drawDiagram(node.value, id);
    if (omittedStatement)
      addWarning(
        omittedStatement.lineIndex,
        `The diagram is drawn without all or part of "${omittedStatement.text}".`,
      );
    context.stylesheets.add('mermaid');
    return createElement('MermaidDiagram', { ...props, source: node.value });
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    addWarning(
      error instanceof DiagramSyntaxError ? error.lineIndex : -1,
      `This Mermaid diagram cannot be drawn, so its source is shown: ${error.message.replace(/\.$/, '')}.`,
    );
    return node;
  }
}

/** Replaces each code block in the language `mermaid` with inline SVG. */
export const remarkMermaid = (context: LessonContext) => async (tree: Root) => {
  const blocks: [Code, number, RootContent[]][] = [];
  visit(tree, 'code', (node, index = 0, parent) => {
    // A block with `file=` has no text, and shows the file's source.
    if (parent && node.value && node.lang?.toLowerCase() === 'mermaid')
      blocks.push([node, index, parent.children]);
  });
  for (const [blockIndex, [node, index, siblings]] of blocks.entries())
    // A heading's generated id is in lower case, so it cannot equal this one.
    siblings[index] = await createDiagram(node, `Mermaid${blockIndex + 1}`, context);
};
