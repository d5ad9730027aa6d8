import { Parser } from 'htmlparser2';
import type { SearchSection } from '#lib/search/section.ts';
import type { SitePage } from './page-list.ts';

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

/** Returns the sections of a lesson or a glossary. Other pages are not searched. */
export function extractPageSections(
  html: string,
  { path, route, data: { lesson } }: SitePage,
): SearchSection[] {
  if (!lesson && route !== '/glossary/') return [];
  const sections = extractSections(
    html,
    encodeURI(path),
    Object.keys(lesson?.widgets.Stepper ?? {}),
    lesson ? undefined : 'term',
  );
  if (!html.includes('<main') || !html.includes('data-search-body'))
    throw new Error('Expected <main> with a data-search-body element.');
  return sections;
}
