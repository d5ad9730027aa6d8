import { posix } from 'node:path';
import type { Element, Root } from 'hast';
import { imageSize } from 'image-size';
import { visit } from 'unist-util-visit';
import { formatSuggestion, type SourceLocation } from '../diagnostics/diagnostics.ts';
import { getLessonPath } from '#lib/routes.ts';
import { getRepositoryUrl } from './repository.ts';
import { getAssetName, MAX_ASSET_BYTES } from './asset.ts';
import type { LessonContext } from './context.ts';
import { isJsxElement, type JsxElement } from '../widgets/jsx.ts';

const URL_PROPERTIES = ['href', 'src', 'poster', 'srcSet'];
const SITE_PAGE = /^\/($|lessons\/[^/.]+\/?$|embed\/|(glossary|progress|replay|playground)\/?$)/;

function tryDecodeUri(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // An invalid escape is a literal % in the file name.
    return text;
  }
}

function getImageSize(bytes: Uint8Array) {
  try {
    const { width, height, orientation = 1 } = imageSize(bytes);
    return orientation > 4 ? { width: height, height: width } : { width, height };
  } catch {
    return undefined;
  }
}

/**
 * Converts a path that starts with a slash to one from the course's directory. In a repository or on another site it
 * starts with that directory's own names, as `/docs/a.md` does for a course in `docs`.
 */
function resolveRootPath(
  target: string,
  { directory, repository = '', dependencyTracker }: LessonContext,
): string {
  const names = target.split('/').filter(Boolean);
  const ownPaths = [directory.root.replaceAll('\\', '/'), repository.replace(/\/$/, '')];
  const isOwnPrefix = (length: number) =>
    ownPaths.some((path) => path.endsWith(`/${names.slice(0, length).join('/')}`));
  const prefixLength = dependencyTracker.resolvePath(names[0] ?? '.')
    ? 0
    : names.findLastIndex((_, index) => isOwnPrefix(index + 1)) + 1;
  return posix.join('.', ...names.slice(prefixLength));
}

/** Returns the files that a link to `path` can mean. Other tools link to `a.md` as `a` or `a.html`. */
function listLinkCandidates(path: string): string[] {
  const stem = path.replace(/\.html$/, '');
  const stems = new Set([stem, stem.replace(/(?<=^|\/)index$/, 'README')]);
  return [path, ...[...stems].flatMap((name) => [`${name}.md`, `${name}.mdx`])];
}

/** Resolves `url` to a page or a copied asset. Returns `undefined` for an external or broken URL. */
function resolveUrl(
  url: string,
  isLink: boolean,
  location: SourceLocation,
  context: LessonContext,
): { url: string; bytes?: Uint8Array } | undefined {
  const { directory, dependencyTracker, diagnostics, metadata, basePath } = context;
  if (!isLink && /^http:/i.test(url))
    diagnostics.addWarning(
      location,
      `The site's policy blocks "${url}".`,
      'Use https, or copy the file into the course.',
    );
  if (/^([a-z][\w+.-]+:|\/\/)/i.test(url) || url === '' || url === '#') return undefined;
  const [, rawPath = '', fragment = ''] = /^([^?#]*)[^#]*(#.*)?$/s.exec(url) ?? [];
  const target = tryDecodeUri(rawPath).replaceAll('\\', '/');
  const createPageLink = (path: string) => {
    metadata.links.push({
      path: path.normalize('NFC'),
      anchor: fragment ? tryDecodeUri(fragment.slice(1)) : undefined,
      location,
    });
    return { url: target ? `${context.pagePrefix}${encodeURI(path)}${fragment}` : fragment };
  };
  if (target === '') return createPageLink(getLessonPath(context.slug));
  if (isLink && SITE_PAGE.test(target)) return createPageLink(target.replace(/\/?$/, '/'));

  const requestedPath = (
    target.startsWith('/')
      ? resolveRootPath(target, context)
      : posix.join(posix.dirname(context.file), target)
  ).replace(/(?<=.)\/$/, '');
  const path = (isLink ? listLinkCandidates(requestedPath) : [requestedPath])
    .map(dependencyTracker.resolvePath)
    .find(Boolean);
  const slug = path && isLink && dependencyTracker.findLessonSlug(path);
  if (slug) return createPageLink(getLessonPath(slug));
  const isOutside = /^\.\.(\/|$)/.test(requestedPath);
  // A directory or a Markdown file that is not a lesson has no page, but the repository shows it.
  const isRepositoryPage =
    isLink && path && (/\.(mdx?|markdown)$/i.test(path) || directory.getEntryType(path) === 'directory');
  if (context.repository && (isOutside || isRepositoryPage))
    return {
      url:
        getRepositoryUrl(
          context.repository,
          isOutside ? requestedPath : (path ?? ''),
          isLink ? 'blob' : 'raw',
        ) + fragment,
    };
  if (isOutside)
    return diagnostics.addError(
      location,
      `"${target}" is outside the course.`,
      `Set "repository" in course.yaml to the URL of the course's directory, or copy the file into the course.`,
    );
  if (!path) {
    const known = directory
      .listFilesRecursively('')
      .map((file) => posix.relative(posix.dirname(context.file), file));
    const message = isLink ? `Broken link: "${target}" does not exist.` : `There is no file "${target}".`;
    return diagnostics.addError(
      location,
      message,
      formatSuggestion(target.replace(/^\.\//, ''), known, 'Give a path from this lesson.'),
    );
  }
  if (directory.getEntryType(path) === 'directory')
    return diagnostics.addError(
      location,
      `"${target}" is a directory that contains no lesson.`,
      'Link to a file, or set "repository" in course.yaml.',
    );
  dependencyTracker.trackFile(path);
  const bytes = directory.readBytes(path, MAX_ASSET_BYTES, diagnostics, location);
  if (!bytes) return undefined;
  const name = getAssetName(path, bytes);
  metadata.assets[name] = { from: path };
  return { url: `${basePath}/assets/${encodeURI(name)}${fragment}`, bytes };
}

/** Provides the same attribute accessors for hast elements and JSX elements. */
export function getAttributeAccessors(node: Element | JsxElement) {
  if (node.type === 'element') {
    return {
      tag: node.tagName,
      get: (name: string) => node.properties[name]?.toString(),
      set: (name: string, value: string) => void (node.properties[name] = value),
    };
  }
  const findAttribute = (name: string) =>
    node.attributes.find((candidate) => 'name' in candidate && candidate.name === name);
  return {
    tag: node.name ?? '',
    get: (name: string) => [findAttribute(name)?.value].find((value) => typeof value === 'string'),
    set: (name: string, value: string) => {
      node.attributes = [
        ...node.attributes.filter((candidate) => candidate !== findAttribute(name)),
        { type: 'mdxJsxAttribute', name, value },
      ];
    },
  };
}

/** Rewrites URLs, registers the referenced assets, and collects element ids. */
export const rehypeResolveLinks = (context: LessonContext) => (tree: Root) => {
  visit(tree, (node) => {
    if (node.type !== 'element' && !isJsxElement(node)) return;
    const { tag, get, set } = getAttributeAccessors(node as Element | JsxElement);
    if (/^[A-Z]/.test(tag)) return;
    context.metadata.ids.push(
      ...[get('id'), tag === 'a' ? get('name') : undefined].filter((id) => id !== undefined),
    );
    for (const property of URL_PROPERTIES) {
      const url = get(property)?.trim();
      if (url === undefined) continue;
      const location = context.getLocation(node);
      // A URL in a partial is relative to the partial.
      const fileContext = { ...context, file: location.file };
      if (property === 'srcSet') {
        set(
          property,
          url.replace(
            /(?<=^|,\s+)\S*[^\s,]/g,
            (candidate) => resolveUrl(candidate, false, location, fileContext)?.url ?? candidate,
          ),
        );
        continue;
      }
      const resolved = resolveUrl(url, tag === 'a', location, fileContext);
      if (resolved) set(property, resolved.url);
      const size =
        tag === 'img' && resolved?.bytes && !get('width') && !get('height') && getImageSize(resolved.bytes);
      if (size) for (const side of ['width', 'height'] as const) set(side, `${size[side]}`);
    }
    if (tag === 'img' && !get('loading')) set('loading', 'lazy');
  });
};
