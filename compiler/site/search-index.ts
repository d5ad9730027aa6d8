import { Parser } from 'htmlparser2';
import { getLanguagePath, getLessonPath } from '#lib/routes.ts';
import { SEARCH_FILE_PATH, type SearchSection } from '#lib/search/section.ts';
import type { Edition } from '../course/edition.ts';
import type { Cache } from '../fs/cache.ts';
import { hashContent } from '../fs/course-directory.ts';

const IGNORED_TAGS = new Set(['script', 'style', 'annotation']);
const INLINE_TAGS = new Set([
  'a',
  'abbr',
  'b',
  'button',
  'code',
  'del',
  'em',
  'i',
  'kbd',
  'mark',
  'span',
  'strong',
  'sub',
  'sup',
]);

/** What an element passes on to its descendants. */
interface Scope {
  isIndexed: boolean;
  /** The section that receives text, if it is not the current one. */
  note?: SearchSection;
  isHeading?: boolean;
  stepperId?: string;
}

/**
 * Splits the element of `html` that has `data-search-body` at its headings, without the elements that have
 * `data-search-ignore`. Each note of a stepper in `stepperIds` is a section that links to its step.
 */
export function extractSections(
  html: string,
  path: string,
  stepperIds: string[] = [],
  kind?: 'term',
): SearchSection[] {
  let section: SearchSection = { path, pageTitle: '', heading: '', text: '' };
  const sections = [section];
  const scopes: Scope[] = [{ isIndexed: false }];

  function appendText(text: string) {
    const { isIndexed, isHeading, note = section } = scopes.at(-1) ?? {};
    if (isIndexed) note[isHeading ? 'heading' : 'text'] += text;
  }

  function createScope(tag: string, attributes: Record<string, string>, parent: Scope): Scope {
    const { id = '', 'data-from': stepIndex } = attributes;
    if ('data-search-body' in attributes) return { isIndexed: true };
    if (!parent.isIndexed || 'data-search-ignore' in attributes || IGNORED_TAGS.has(tag))
      return { isIndexed: false };
    if (stepperIds.includes(id)) return { ...parent, stepperId: id };
    if (parent.stepperId && stepIndex) {
      const fragment = new URLSearchParams({ run: parent.stepperId, step: `${Number(stepIndex) + 1}` });
      const note: SearchSection = { ...section, path: `${path}#${fragment}`, text: '', kind: 'note' };
      sections.push(note);
      return { ...parent, note };
    }
    if (tag === 'h1' && !section.heading) return { ...parent, isHeading: true };
    if (!/^h[1-6]$/.test(tag) || !id) return parent;
    sections.push(
      (section = { path: `${path}#${encodeURIComponent(id)}`, pageTitle: '', heading: '', text: '', kind }),
    );
    return { ...parent, isHeading: true };
  }

  new Parser({
    onopentag(tag, attributes) {
      if (!INLINE_TAGS.has(tag)) appendText(' ');
      scopes.push(createScope(tag, attributes, scopes.at(-1) ?? { isIndexed: false }));
    },
    onclosetag(tag) {
      scopes.pop();
      if (!INLINE_TAGS.has(tag)) appendText(' ');
    },
    ontext: appendText,
  }).end(html.slice(html.indexOf('<main'), html.lastIndexOf('</main>')));

  const normalizeText = (text = '') => text.replace(/\s+/g, ' ').trim().normalize('NFC');
  const pageTitle = normalizeText(sections[0]?.heading);
  return sections.map((item) => ({
    ...item,
    pageTitle,
    heading: normalizeText(item.heading),
    text: normalizeText(item.text),
  }));
}

/** Returns the path and the content of one language's search file. `exportedFiles` has each page's HTML by site path. */
export async function createSearchFile(
  { siteMetadata, pages }: Edition,
  exportedFiles: Map<string, Buffer>,
  cache: Cache,
): Promise<[string, string]> {
  const indexPage = (pagePath: string, stepperIds?: string[], kind?: 'term') => {
    const path = getLanguagePath(siteMetadata.locale, pagePath);
    const html = exportedFiles.get(`${path.slice(1)}index.html`);
    if (!html) throw new Error(`The export has no page at ${path}.`);
    return cache.getOrCompute(`search ${path}`, [hashContent(html), stepperIds], async () =>
      extractSections(html.toString(), encodeURI(path), stepperIds, kind),
    );
  };
  const sections = await Promise.all([
    ...pages.map(({ slug, widgets }) => indexPage(getLessonPath(slug), Object.keys(widgets.Stepper ?? {}))),
    ...(siteMetadata.hasGlossary ? [indexPage('/glossary/', [], 'term')] : []),
  ]);
  return [getLanguagePath(siteMetadata.locale, SEARCH_FILE_PATH).slice(1), JSON.stringify(sections.flat())];
}
