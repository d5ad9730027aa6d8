import { posix } from 'node:path';
import { transformSync } from 'esbuild';
import type { Root } from 'hast';
import type { Root as MarkdownRoot } from 'mdast';
import { bundleStylesheet } from './css.ts';
import { listImports, removeImports } from './mdx-code.ts';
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

/** Publishes each imported CSS file as an asset, and removes its import declaration. */
export const remarkCssImports = (context: LessonContext) => async (tree: MarkdownRoot) => {
  for (const { declaration, from, location } of listImports(tree, context)) {
    if (!/\.css$/i.test(from)) continue;
    removeImports(tree, [declaration]);
    if (declaration.specifiers.length > 0) {
      context.diagnostics.addError(
        location,
        `A lesson cannot import a name from the stylesheet "${from}".`,
        `Write import '${from}'; and use its class names as strings.`,
      );
      continue;
    }
    const css = await bundleStylesheet(from, posix.dirname(context.file), location, context);
    if (css) context.importedStylesheetUrls.add(registerTextAsset(context, css, '.css'));
  }
};

/** Links the stylesheets of the features that the lesson uses, and those that it imports. */
export const rehypeStylesheets = (context: LessonContext) => (tree: Root) => {
  // Without `precedence`, React leaves a link in the body, after the course's stylesheet, and removes it with its import.
  for (const href of [...context.importedStylesheetUrls].reverse())
    tree.children.unshift({
      type: 'element',
      tagName: 'link',
      properties: { rel: ['stylesheet'], href },
      children: [],
    });
  for (const name of context.stylesheets) {
    const href = registerTextAsset(context, cssCache.getOrInsertComputed(name, minifyStylesheet), '.css');
    const properties = { rel: ['stylesheet'], href, precedence: 'lesson' };
    tree.children.push({ type: 'element', tagName: 'link', properties, children: [] });
  }
};
