import { transformSync } from 'esbuild';
import type { Root } from 'hast';
import { registerTextAsset, type LessonContext } from './context.ts';
import type { StylesheetName } from '../widgets/definition.ts';
import temml from 'temml/dist/Temml-Local.css' with { type: 'text' };
import blockChoice from './styles/block-choice.css' with { type: 'text' };
import markedDiff from './styles/marked-diff.css' with { type: 'text' };
import math from './styles/math.css' with { type: 'text' };
import mermaid from './styles/mermaid.css' with { type: 'text' };
import themeImages from './styles/theme-images.css' with { type: 'text' };

const STYLESHEETS: Record<StylesheetName, string> = {
  'block-choice': blockChoice,
  'marked-diff': markedDiff,
  math: `${temml}\n${math}`,
  mermaid,
  'theme-images': themeImages,
};

const cssCache = new Map<StylesheetName, string>();

function minifyStylesheet(name: StylesheetName): string {
  const css = STYLESHEETS[name];
  // Temml's font, for script capitals, is not published. The system's maths font has them.
  return transformSync(css.replace(/@font-face\s*\{[^}]*\}/g, ''), { loader: 'css', minify: true }).code;
}

/** Links the stylesheets of the features that the lesson uses. React moves the links to the page's head. */
export const rehypeStylesheets = (context: LessonContext) => (tree: Root) => {
  for (const name of context.stylesheets) {
    const href = registerTextAsset(context, cssCache.getOrInsertComputed(name, minifyStylesheet), '.css');
    const properties = { rel: ['stylesheet'], href, precedence: 'lesson' };
    tree.children.push({ type: 'element', tagName: 'link', properties, children: [] });
  }
};
