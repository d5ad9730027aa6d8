import type { BundledLanguage, Highlighter } from 'shiki';
import type { TokenSpans } from '#lib/code-lines.ts';

/** TextMate scopes by CSS class. The style sheet defines each class's light and dark colours. */
const SCOPES = {
  c: [
    'comment',
    'punctuation.definition.comment',
    'string.quoted.docstring',
    'meta.diff.range',
    'meta.diff.header',
  ],
  k: ['keyword', 'storage', 'entity.name.tag', 'markup.heading', 'variable.language'],
  s: ['string', 'markup.inline.raw', 'markup.underline.link'],
  n: ['constant', 'entity.other.attribute-name', 'support.type.property-name'],
  f: ['entity.name', 'support.function', 'support.class', 'support.type', 'entity.other.inherited-class'],
  _: ['keyword.operator', 'string.unquoted', 'meta.embedded', 'meta.template.expression'],
};

// A Shiki theme maps scopes to colours, so each class is encoded as a placeholder colour.
const CLASSES = Object.keys(SCOPES);
const getPlaceholderColour = (kind: string) => `#00000${CLASSES.indexOf(kind)}`;
const theme = {
  name: 'classes',
  fg: getPlaceholderColour('_'),
  bg: '#ffffff',
  settings: Object.entries(SCOPES).map(([kind, scope]) => ({
    scope,
    settings: { foreground: getPlaceholderColour(kind) },
  })),
};

const PLAIN_LANGUAGES = ['', 'text', 'txt', 'plain', 'plaintext', 'none', 'output'];
/** Pygments' names for languages that Shiki knows by another name. */
const LANGUAGE_ALIASES = new Map(
  Object.entries({
    'pwsh-session': 'powershell',
    'shell-session': 'console',
    'sh-session': 'console',
    pycon: 'python',
    python3: 'python',
    ipython: 'python',
    ipython3: 'python',
  }),
);
let highlighterPromise: Promise<Highlighter> | undefined;

/** Returns the token spans of each line, or `undefined` if Shiki has no grammar for `language`. */
export async function highlightCode(code: string, name: string): Promise<TokenSpans[] | undefined> {
  const language = LANGUAGE_ALIASES.get(name) ?? name;
  if (PLAIN_LANGUAGES.includes(language)) return [];
  // Imported lazily, because a fully cached `check` does not need it.
  const { bundledLanguages, createHighlighter } = await import('shiki');
  if (!Object.hasOwn(bundledLanguages, language)) return undefined;
  const highlighter = await (highlighterPromise ??= createHighlighter({ themes: [theme], langs: [] }));
  const lang = language as BundledLanguage;
  await highlighter.loadLanguage(lang);
  return highlighter.codeToTokensBase(code, { lang, theme, tokenizeMaxLineLength: 2000 }).map((tokens) =>
    tokens
      .map(({ content, color }) => `${CLASSES[Number(color?.at(-1))] ?? '_'}${content.length}`)
      .join('')
      .replace(/_\d+$/, ''),
  );
}

export const inferLanguage = (path: string) => /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';

export const listLanguages = async () => Object.keys((await import('shiki')).bundledLanguages);
