import type { Extension as FromMarkdownExtension } from 'mdast-util-from-markdown';
import type { Construct } from 'micromark-util-types';
import { createPatternConstruct, createSyntaxPlugin, matchAtOffset } from './pattern-syntax.ts';

const DOLLAR_CODE = '$'.charCodeAt(0);

/** The spellings of a formula in a paragraph. The length limits keep parsing linear when a delimiter is not closed. */
const DELIMITERS = [
  { pattern: /\$`([^`]{1,2000})`\$/y },
  { pattern: /(?<!\$)\$\$([^$`]{1,5000})\$\$(?!\$)/y, isDisplay: true },
  // Pandoc's rule, with no space inside either dollar, excludes prices. The outer conditions exclude `$HOME/$USER`.
  { pattern: /(?<![A-Za-z\d$])\$(?![\s),;"'])((?:\\[^`]|[^\\$`]){1,2000})(?<!\s)\$(?![A-Za-z\d${(])/y },
  { pattern: /\\\\\(([^`]{1,2000}?)\\\\\)/y },
  // These two are also Markdown's escapes, as in `\[1\]`.
  { pattern: /\\\(([^`]{1,2000}?)\\\)/y, isAmbiguous: true },
  { pattern: /\\\[([^`]{1,5000}?)\\\]/y, isAmbiguous: true, isDisplay: true },
];

/** Matches a `$$` line if the next `$$` is also alone on its line. Any other block would extend to the end of the file. */
const FENCED_BLOCK = /\$\$[ \t]*\n(?:(?!\$\$)[^])*?^[ \t>]*\$\$[ \t]*$/my;

function resemblesTex(text: string, isDisplay = false): boolean {
  if (/\\[a-z]{2}|\w[_^]\{/i.test(text)) return true;
  if (/[a-z]{4}|\\_/i.test(text)) return false;
  return /[\w)] ?[_^=+*<>] ?[\w({-]/.test(text) || (!isDisplay && /^ ?[a-z](\(\w+\))? ?$/i.test(text));
}

function matchFormula(source: string, offset: number) {
  for (const { pattern, isDisplay, isAmbiguous } of DELIMITERS) {
    const [text, tex = ''] = matchAtOffset(pattern, source, offset) ?? [];
    if (text && (!isAmbiguous || resemblesTex(tex, isDisplay))) return { text, tex, isDisplay };
  }
  return undefined;
}

const inlineMathFromMarkdown: FromMarkdownExtension = {
  enter: {
    delimitedTex(token) {
      const text = this.sliceSerialize(token);
      const { tex = text, isDisplay } = matchFormula(text, 0) ?? {};
      this.enter({ type: 'inlineMath', value: tex.trim(), data: { isDisplay } }, token);
      this.buffer();
    },
  },
  exit: {
    delimitedTex(token) {
      this.resume();
      this.exit(token);
    },
  },
};

/** Returns the plugin for `$$` blocks. Its library loads KaTeX, so it is imported only for a file that has one. */
export async function loadMathBlockSyntax(source: string) {
  const [{ math }, { mathFromMarkdown }] = await Promise.all([
    import('micromark-extension-math'),
    import('mdast-util-math'),
  ]);
  const block = math().flow?.[DOLLAR_CODE] as Construct;
  const closedBlock: Construct = {
    ...block,
    tokenize(effects, accept, reject) {
      return matchAtOffset(FENCED_BLOCK, source, this.now().offset)
        ? block.tokenize.call(this, effects, accept, reject)
        : reject;
    },
  };
  return createSyntaxPlugin({ flow: { [DOLLAR_CODE]: closedBlock } }, [mathFromMarkdown()]);
}

/** Parses formulas in a paragraph. remark-math's own rule would parse "$5 and another $12" as one. */
export function createInlineMathSyntax(source: string) {
  const construct = createPatternConstruct('delimitedTex', (offset) => matchFormula(source, offset)?.text);
  return createSyntaxPlugin({ text: { [DOLLAR_CODE]: construct, ['\\'.charCodeAt(0)]: construct } }, [
    inlineMathFromMarkdown,
  ]);
}

declare module 'mdast' {
  interface Data {
    /** An `inlineMath` node is typeset as a block. */
    isDisplay?: boolean;
  }
}
