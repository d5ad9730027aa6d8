import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { afterEach, expect, test, vi } from 'vitest';
import { ShareTags } from './share-tags.tsx';

const SITE_METADATA = {
  title: 'Kurs',
  description: 'Über den Kurs',
  origin: 'https://example.org',
  shareImage: { path: '/assets/a.png', width: 1200, height: 630 },
  locale: { language: 'de', isTranslation: true },
  languages: [{ language: 'en' }, { language: 'de' }],
};

function renderTags(siteOverrides = {}, props = {}) {
  vi.stubEnv('COURSE_BASE_PATH', '/base');
  vi.stubGlobal('pageDataStorage', {
    getStore: () => ({ siteMetadata: { ...SITE_METADATA, ...siteOverrides } }),
  });
  const html = renderToStaticMarkup(createElement(ShareTags, { path: '/lessons/a/', title: 'A', ...props }));
  return Object.fromEntries(html.matchAll(/="(.+?)" content="(.*?)"/g).map((match) => match.slice(1)));
}

afterEach(() => vi.unstubAllEnvs().unstubAllGlobals());

test('URLs have the origin and the base path, and only the page has the language', () => {
  expect(renderTags()).toMatchObject({
    'og:url': 'https://example.org/base/de/lessons/a/',
    'og:image': 'https://example.org/base/assets/a.png',
    'og:locale': 'de_DE',
    'twitter:card': 'summary_large_image',
  });
});

test('without an origin, the image is root-relative and og:url is omitted', () => {
  const tags = renderTags({ origin: undefined });
  expect([tags['og:image'], tags['og:url']]).toEqual(['/base/assets/a.png', undefined]);
});

test('without an image, the card is a summary', () => {
  const tags = renderTags({ shareImage: undefined });
  expect([tags['og:image'], tags['twitter:card']]).toEqual([undefined, 'summary']);
});

test('an untranslated lesson has the locale of its text', () => {
  expect(renderTags({}, { isFallback: true })['og:locale']).toBe('en_US');
});
