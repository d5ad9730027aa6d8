import { expect, test } from 'vitest';
import { extractSections } from './search-index.ts';

test('a page is split at its headings and at the notes of its steppers', () => {
  const html = `<main><p>Outside</p><article data-search-body=""><h1>Title</h1><p>A <b>b</b>old &lt;tag&gt;</p><p>start</p>
    <h2 id="é">Part</h2><section id="fix"><p data-from="0" data-search-ignore="">Caption</p><p data-from="2">Note</p></section>
    <p>After</p></article></main>`;
  expect(extractSections(html, '/a/', ['fix'])).toEqual([
    { path: '/a/', pageTitle: 'Title', heading: 'Title', text: 'A bold <tag> start' },
    { path: '/a/#%C3%A9', pageTitle: 'Title', heading: 'Part', text: 'After' },
    { path: '/a/#run=fix&step=3', pageTitle: 'Title', heading: 'Part', text: 'Note', kind: 'note' },
  ]);
});
