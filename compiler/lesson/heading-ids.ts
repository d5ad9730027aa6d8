import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { getNodeSource, type LessonContext } from './context.ts';
import { createPatternConstruct, createSyntaxPlugin, matchAtOffset } from './pattern-syntax.ts';

const BRACED_ID = /\{ ?#[^\s{}]+ ?\}(?=[ \t#]*$)/my;
const TRAILING_ID = /(?:\{ ?#([^\s{}]+) ?\}|\[\[([^\s[\]]+)\]\])$/;

/** Parses `{#id}` at the end of a line as text. MDX would parse it as an expression. */
export const createHeadingIdSyntax = (source: string) =>
  createSyntaxPlugin(
    {
      text: {
        ['{'.charCodeAt(0)]: createPatternConstruct(
          'headingId',
          (offset) => matchAtOffset(BRACED_ID, source, offset)?.[0],
        ),
      },
    },
    [
      {
        enter: {
          headingId(token) {
            this.enter({ type: 'text', value: this.sliceSerialize(token) }, token);
          },
        },
        exit: {
          headingId(token) {
            this.exit(token);
          },
        },
      },
    ],
  );

/** Moves a trailing `{#id}` or `[[id]]` from a heading's text to its id, unless a backslash escapes it. */
export const remarkHeadingIds = (context: LessonContext) => (tree: Root) => {
  visit(tree, 'heading', (heading) => {
    const lastChild = heading.children.at(-1);
    if (lastChild?.type !== 'text') return;
    const match = TRAILING_ID.exec(lastChild.value);
    if (!match || (match.index === 0 && heading.children.length === 1)) return;
    const source = getNodeSource(context, heading);
    if (!source.includes(match[0]) || source.includes(`\\${match[0]}`)) return;
    lastChild.value = lastChild.value.slice(0, match.index);
    if (lastChild.value === '') heading.children.pop();
    const lastText = heading.children.at(-1);
    if (lastText?.type === 'text') lastText.value = lastText.value.trimEnd();
    heading.data = { ...heading.data, hProperties: { id: match[1] ?? match[2] } };
  });
};
