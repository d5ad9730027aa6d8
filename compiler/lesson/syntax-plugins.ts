import remarkGfm from 'remark-gfm';
import type { PluggableList } from 'unified';
import { createCalloutSyntax } from './callouts.ts';
import { createHeadingIdSyntax } from './heading-ids.ts';
import { createIndentedBlockSyntax } from './indented-blocks.ts';
import { createInlineMathSyntax, loadMathBlockSyntax } from './math-syntax.ts';

const CJK_CHARACTER = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef]/u;

export const isMdxFile = (file: string) => /\.mdx$/i.test(file);

/** Returns the parser extensions for `source`. A library is imported only if `source` may need it. */
export async function loadSyntaxPlugins(source: string): Promise<PluggableList> {
  const plugins: PluggableList = [
    // With single tildes, "5~10 or 20~30" would be struck through.
    [remarkGfm, { singleTilde: false }],
    createCalloutSyntax(source),
    createIndentedBlockSyntax(source),
    createHeadingIdSyntax(source),
    createInlineMathSyntax(source),
  ];
  if (source.includes('$$')) plugins.push(await loadMathBlockSyntax(source));
  if (CJK_CHARACTER.test(source)) plugins.push((await import('remark-cjk-friendly/parseOnly')).default);
  return plugins;
}
