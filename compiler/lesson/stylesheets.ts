import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import type { Root } from 'hast';
import { registerTextAsset, type LessonContext } from './context.ts';
import type { StylesheetName } from '../widgets/definition.ts';

const cssCache = new Map<StylesheetName, string>();

function readStylesheet(name: StylesheetName): string {
  const urls = [import.meta.resolve(`./styles/${name}.css`)];
  if (name === 'math') urls.unshift(import.meta.resolve('temml/dist/Temml-Local.css'));
  const css = urls.map((url) => readFileSync(new URL(url), 'utf8')).join('\n');
  // Temml's font, for script capitals, is not published. The system's maths font has them.
  return transformSync(css.replace(/@font-face\s*\{[^}]*\}/g, ''), { loader: 'css', minify: true }).code;
}

/** Links the stylesheets of the features that the lesson uses. React moves the links to the page's head. */
export const rehypeStylesheets = (context: LessonContext) => (tree: Root) => {
  for (const name of context.stylesheets) {
    const href = registerTextAsset(context, cssCache.getOrInsertComputed(name, readStylesheet), '.css');
    const properties = { rel: ['stylesheet'], href, precedence: 'lesson' };
    tree.children.push({ type: 'element', tagName: 'link', properties, children: [] });
  }
};
