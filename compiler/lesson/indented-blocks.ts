import type { Parent } from 'mdast';
import type { Construct, State } from 'micromark-util-types';
import { createSyntaxPlugin, matchAtOffset } from './pattern-syntax.ts';

/** A MkDocs admonition or tab. `header` is its first line, and its children are the indented lines. */
export interface IndentedBlock extends Parent {
  type: 'indentedBlock';
  header: string;
}

declare module 'mdast' {
  interface RootContentMap {
    indentedBlock: IndentedBlock;
  }
}
declare module 'micromark-util-types' {
  interface TokenTypeMap {
    indentedBlock: 'indentedBlock';
    indentedBlockHeader: 'indentedBlockHeader';
  }
}

const HEADER =
  /(?:(?:!!!|\?\?\?\+?) ?[a-z][\w-]*(?:(?: [\w-]+)* +".*"|(?: inline(?: end)?)?|.*(?=\s*\n[> ]*(?: {4}|\t)))|!!! (?:note|tip|info|warning|danger|important) .*|===[!+]{0,2} +".*")[ \t]*$/imy;
const INDENT_WIDTH = 4;
/** micromark's codes for a space, a tab, and each further column of a tab. */
const SPACE_CODES = new Set([32, -2, -1]);
const isLineEnd = (code: number | null) => code === null || code < -2;

/** Accepts a blank line, or consumes one level of indentation. */
const continuation: Construct = {
  tokenize(effects, accept, reject) {
    let width = 0;
    const consumeIndent: State = (code) => {
      if (width < INDENT_WIDTH && code !== null && SPACE_CODES.has(code)) {
        if (width++ === 0) effects.enter('listItemIndent');
        effects.consume(code);
        return consumeIndent;
      }
      if (width > 0) effects.exit('listItemIndent');
      return width === INDENT_WIDTH || isLineEnd(code) ? accept(code) : reject(code);
    };
    return consumeIndent;
  },
};

/** Parses `!!!`, `???` and `===` blocks as containers, like list items, so that their content keeps its positions. */
export function createIndentedBlockSyntax(source: string) {
  const container: Construct = {
    tokenize(effects, accept, reject) {
      if (!matchAtOffset(HEADER, source, this.now().offset)) return reject;
      const consumeHeader: State = (code) => {
        if (isLineEnd(code)) {
          effects.exit('indentedBlockHeader');
          return accept(code);
        }
        effects.consume(code);
        return consumeHeader;
      };
      return (code) => {
        effects.enter('indentedBlock', { _container: true });
        effects.enter('indentedBlockHeader');
        return consumeHeader(code);
      };
    },
    continuation,
    exit: (effects) => void effects.exit('indentedBlock'),
  };
  return createSyntaxPlugin(
    { document: Object.fromEntries(['!', '?', '='].map((marker) => [marker.charCodeAt(0), container])) },
    [
      {
        enter: {
          indentedBlock(token) {
            this.enter({ type: 'indentedBlock', header: '', children: [] }, token);
          },
        },
        exit: {
          indentedBlockHeader(token) {
            const block = this.stack.at(-1);
            if (block?.type === 'indentedBlock') block.header = this.sliceSerialize(token).trim();
          },
          indentedBlock(token) {
            this.exit(token);
          },
        },
      },
    ],
  );
}
