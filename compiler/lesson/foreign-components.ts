const formatCalloutHint = (type: string) =>
  `Use <Callout type="${type}">, or ":::${type}" and ":::" around the text.`;

export const TABS_HINT = 'Use <Tabs> with a <Tab label="…"> for each panel.';

/** The components of Docusaurus, Starlight, Nextra, Mintlify, VitePress and Hugging Face, with their replacements. */
const REPLACEMENTS: [names: string, hint: string][] = [
  ['Admonition Aside Note Info Banner', formatCalloutHint('note')],
  ['Tip Check', formatCalloutHint('tip')],
  ['Warning', formatCalloutHint('warning')],
  ['Danger', formatCalloutHint('caution')],
  [
    'TabItem Tabs.Tab CodeGroup CodeGroupItem FrameworkSwitchCourse frameworkcontent hfoptions hfoption',
    TABS_HINT,
  ],
  [
    'Accordion AccordionGroup Expandable Details Collapse',
    'Use <details> with a <summary>, or ":::details Title" and ":::" around the text.',
  ],
  ['Steps Step', 'Use a numbered list.'],
  ['CardGrid CardGroup Cards Columns', 'Use <SideBySide>, or a list of links.'],
  ['Card Cards.Card', 'Use <Callout title="…">, or a link.'],
  [
    'Link LinkCard LinkButton DocCard CourseFloatingBanner DocNotebookDropdown',
    'Use a Markdown link: [text](target).',
  ],
  ['DocCardList TOCInline', 'Remove it. The sidebar lists the lessons and their headings.'],
  [
    'Code CodeBlock RequestExample ResponseExample',
    'Use a fenced code block, with title="…" or file=… after the language.',
  ],
  ['FileTree FileTree.Folder FileTree.File Tree', 'Use a nested list, or a "text" code block.'],
  ['Image Picture ThemedImage ImageZoom Frame', 'Use a Markdown image, ![description](file), or <figure>.'],
  ['Youtube YouTube', 'Use <iframe src="https://www.youtube-nocookie.com/embed/ID" title="…"></iframe>.'],
  ['Mermaid', 'Use a fenced code block in the language "mermaid".'],
  ['Latex', 'Write the formula between dollar signs.'],
  ['Tooltip', 'Use <Term of="…"> with an entry in glossary.yaml.'],
  ['Kbd', 'Use <Key>.'],
  ['Badge Icon', 'Use bold text or an emoji.'],
  ['ParamField ResponseField Table', 'Use a Markdown table.'],
  ['Snippet', 'Import a partial, such as "./_setup.mdx", and use it as a component.'],
  ['BrowserOnly ClientOnly', 'Import your own component from a .tsx file. It runs in the browser.'],
];
const HINTS = new Map(
  REPLACEMENTS.flatMap(([names, hint]) => names.split(' ').map((name) => [name, hint] as const)),
);

/** Returns the hint that names the equivalent of another tool's component, or `undefined`. */
export const findReplacementHint = (name: string) => HINTS.get(name);
