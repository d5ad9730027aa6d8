import type { Extension as FromMarkdownExtension } from 'mdast-util-from-markdown';
import type { Construct, Extension, State, TokenType } from 'micromark-util-types';
import type { Plugin } from 'unified';

/** micromark represents a line ending by a code below this one. */
const TAB_CODE = -2;

/** Returns the match of the sticky `pattern` at `offset` in `source`, or `null`. */
export function matchAtOffset(pattern: RegExp, source: string, offset: number) {
  pattern.lastIndex = offset;
  return pattern.exec(source);
}

/**
 * Creates a micromark construct that emits a token of `type` for the text that `findMatch` returns for the current
 * offset. The construct fails if that text extends beyond the current paragraph or table cell.
 */
export const createPatternConstruct = (
  type: TokenType,
  findMatch: (offset: number) => string | undefined,
): Construct => ({
  tokenize(effects, accept, reject) {
    const { offset } = this.now();
    const match = findMatch(offset);
    if (!match) return reject;
    const isAtEnd = () => this.now().offset >= offset + match.length;
    const consumeSegment: State = (code) => {
      if (isAtEnd()) {
        effects.exit(type);
        return accept(code);
      }
      if (code === null) return reject(code);
      effects.enter(code < TAB_CODE ? 'lineEnding' : 'patternText');
      if (code >= TAB_CODE) return consumeText(code);
      effects.consume(code);
      effects.exit('lineEnding');
      return consumeSegment;
    };
    const consumeText: State = (code) => {
      if (code === null || code < TAB_CODE || isAtEnd()) {
        effects.exit('patternText');
        return consumeSegment(code);
      }
      effects.consume(code);
      return consumeText;
    };
    return (code) => {
      effects.enter(type);
      return consumeSegment(code);
    };
  },
});

/** Creates a remark plugin that extends the parser. */
export const createSyntaxPlugin = (syntax: Extension, fromMarkdown: FromMarkdownExtension[]): Plugin =>
  function () {
    // remark-parse reads these keys.
    const data = this.data() as { micromarkExtensions?: unknown[]; fromMarkdownExtensions?: unknown[] };
    (data.micromarkExtensions ??= []).push(syntax);
    (data.fromMarkdownExtensions ??= []).push(fromMarkdown);
  };

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    patternText: 'patternText';
    calloutFence: 'calloutFence';
    headingId: 'headingId';
    delimitedTex: 'delimitedTex';
  }
}
