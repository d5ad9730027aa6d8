import type { Element, Root } from 'hast';
import { visit } from 'unist-util-visit';
import { isJsxElement, type JsxElement } from '../widgets/jsx.ts';
import type { LessonContext } from './context.ts';
import { getAttributeAccessors } from './links.ts';

const THEME_FRAGMENT = /#(?:gh-(light|dark)-mode-only|only-(light|dark))$/;
const THEME_MEDIA = /^\(\s*prefers-color-scheme:\s*(light|dark)\s*\)$/;

function listDescendants(parent: Root | Element | JsxElement, tag: string) {
  const elements: (Element | JsxElement)[] = [];
  visit(parent, (node) => {
    if (node.type !== 'element' && !isJsxElement(node)) return;
    if (getAttributeAccessors(node).tag === tag) elements.push(node);
  });
  return elements;
}

/** Replaces a `<picture>`'s theme sources with two images, because `media` ignores the site's theme switch. */
function splitPicture(picture: Element | JsxElement) {
  const [image] = listDescendants(picture, 'img');
  const sources = listDescendants(picture, 'source').map((source) => {
    const { get } = getAttributeAccessors(source);
    return { theme: THEME_MEDIA.exec(get('media') ?? '')?.[1], url: get('srcSet')?.trim() ?? '' };
  });
  if (!image || sources.length === 0 || sources.some(({ theme, url }) => !theme || /\s/.test(url))) return;
  const children = ['light', 'dark'].map((theme) => {
    const copy = structuredClone(image);
    const { get, set } = getAttributeAccessors(copy);
    set('src', sources.find((source) => source.theme === theme)?.url ?? get('src') ?? '');
    set('data-only-theme', theme);
    return copy;
  });
  Object.assign(picture, { children }, picture.type === 'element' ? { tagName: 'span' } : { name: 'span' });
}

/** Marks each image that is for one theme. It runs before URLs are resolved. */
export const rehypeThemeImages = (context: LessonContext) => (tree: Root) => {
  for (const picture of listDescendants(tree, 'picture')) splitPicture(picture);
  for (const image of listDescendants(tree, 'img')) {
    const { get, set } = getAttributeAccessors(image);
    const match = THEME_FRAGMENT.exec(get('src') ?? '');
    const theme = match?.[1] ?? match?.[2] ?? get('data-only-theme');
    if (!theme) continue;
    set('data-only-theme', theme);
    // Print uses the light image, which would not load lazily while it is hidden.
    if (theme === 'light') set('loading', 'eager');
    context.stylesheets.add('theme-images');
  }
};
