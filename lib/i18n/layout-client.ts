import { defineStringTable } from './translator.ts';

/** The part of `layoutStrings` that client components use. Every page downloads it. */
export const clientLayoutStrings = defineStringTable('shell', {
  start: 'Start the course',
  resume: 'Continue: {title}',
  done: 'Done',
  ofTotal: '{n} of {total}',
  theme: 'Theme',
  system: 'System',
  light: 'Light',
  dark: 'Dark',
  search: 'Search',
  searchHint: 'Search lessons, run notes and the glossary',
  found: '{n} page matches|{n} pages match',
  foundCorrected: '{n} page matches “{query}”|{n} pages match “{query}”',
  foundNone: 'Nothing matches “{query}”.',
  searchFailed: 'Search is not available. It needs a built site, and a connection or a saved course.',
  close: 'Close',
  cantSave:
    'This browser can’t save your progress, as its storage is blocked or full. The course still works, but leaving this page loses your latest work unless you export it.',
  exportWork: 'Export my work',
  unreadable:
    'Some saved progress is damaged or comes from a newer version. It has been kept, and exports include it.',
  dismiss: 'Dismiss',
});
