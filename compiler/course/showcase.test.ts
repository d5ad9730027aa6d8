import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadTestCourse } from './fixtures/courses.ts';

const readContent = (path) => readFileSync(new URL(`../../content/${path}`, import.meta.url));

const createRun = (reply) => `title: Greet
prompt: Say hello.
turns:
  - say: I will answer in French.
    calls: [{ bash: ls, output: a.txt }]
  - say: Bonjour.
offers:
  - text: Use German.
    replies:
      - turns: [{ say: ${reply} }]
`;

const loadWithItem = (item, files = {}) =>
  loadTestCourse({
    'course.yaml': `showcase:\n  - title: Item\n    ${item.replaceAll('\n', '\n    ')}\n`,
    'runs/greet.yaml': createRun('Hallo.'),
    'runs/unused.yaml': createRun('Hallo.'),
    'lessons/1-watch.mdx': '# Watch\n\n<Stepper run="greet" />\n',
    'lessons/2-steer.mdx': '# Steer\n\n<Stepper run="greet" interactive />\n',
    ...files,
  });

describe('showcase', () => {
  test('a run links to the first lesson with its stepper', async () => {
    const { outline } = await loadWithItem('run: greet');
    expect(outline.showcase).toMatchObject([
      { title: 'Item', path: '/lessons/watch/', preview: { kind: 'run', run: { name: 'greet' } } },
    ]);
  });

  test('a steering preview has the simulated exchange, and links to an interactive stepper', async () => {
    const [{ path, preview }] = (await loadWithItem('run: greet\nsteerInTurn: 1')).outline.showcase;
    expect(path).toBe('/lessons/steer/');
    expect(preview.messages).toEqual([
      { role: 'assistant', text: 'I will answer in French.' },
      { role: 'user', text: 'Use German.' },
      { role: 'assistant', text: 'Hallo.' },
    ]);
  });

  test('a translation previews the translated run', async () => {
    const { editions } = await loadWithItem('run: greet\nsteerInTurn: 1', {
      'course.de.yaml': 'title: Kurs\n',
      'runs/greet.de.yaml': createRun('Guten Tag.'),
      'lessons/2-steer.de.mdx': '# Lenken\n\n<Stepper run="greet" interactive />\n',
    });
    const replies = editions.map(({ outline }) => outline.showcase[0].preview.messages[2].text);
    expect(replies).toEqual(['Hallo.', 'Guten Tag.']);
  });

  test('a level preview is its starter code, from the first function', async () => {
    const { outline, levels } = await loadWithItem('level: first', {
      'levels/first.yaml': readContent('levels/one-tool-call.yaml'),
      'lessons/3-write.mdx': '# Write\n\n<Level name="first" />\n',
    });
    const code = outline.showcase[0].preview.lines.map(({ text }) => text).join('\n');
    expect(code).toMatch(/^def run_agent/);
    expect(levels[0].starter.python).toContain(code);
  });

  test('a diagnosis preview has the first finding and the largest sources of the sample log', async () => {
    const { outline } = await loadWithItem('diagnosis: true', {
      'sample-log.jsonl': readContent('sample-log.jsonl'),
    });
    const [{ path, preview }] = outline.showcase;
    expect(path).toBe('/replay/');
    expect(preview.finding).toMatchObject([{ key: 'largeMessages' }]);
    expect(preview.shares.map(({ source }) => source)).toEqual([
      'shellResults',
      'systemPrompt',
      'modelMessages',
    ]);
  });

  test.each([
    ['summary: None', /^course.yaml:2:\d+ A showcase item has exactly one preview/],
    ['run: greet\ndiagnosis: true', /^course.yaml:2:\d+ A showcase item has exactly one preview/],
    ['level: a\nsteerInTurn: 1', /^course.yaml:4:18 "steerInTurn" requires "run"/],
    ['run: gret', /^course.yaml:3:10 There is no run "gret". Did you mean "greet"/],
    ['run: unused', /^course.yaml:3:10 No published lesson has a stepper/],
    ['run: greet\nsteerInTurn: 9', /^course.yaml:4:18 "greet" has no reply .* turn 9/],
    ['level: first', /^course.yaml:3:12 There is no level "first"/],
    ['diagnosis: true', /^course.yaml:3:16 "diagnosis" requires sample-log.jsonl/],
  ])('%j is a located error', async (item, expectedMessage) => {
    const { formattedDiagnostics } = await loadWithItem(item);
    expect(formattedDiagnostics).toContainEqual(expect.stringMatching(expectedMessage));
  });
});

describe('image', () => {
  const loadWithImage = (name, files) =>
    loadTestCourse({ 'course.yaml': `image: ${name}\n`, 'a.md': '# A\n', ...files });

  test('is published, with its dimensions', async () => {
    const { siteMetadata, assets } = await loadWithImage('a.png', { 'a.png': readContent('share.png') });
    expect(siteMetadata.shareImage).toEqual({
      path: `/assets/${Object.keys(assets)[0]}`,
      width: 1200,
      height: 630,
    });
  });

  test('has no default', async () => {
    expect((await loadTestCourse({ 'a.md': '# A\n' })).siteMetadata.shareImage).toBeUndefined();
  });

  test.each([
    ['a.svg', '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'],
    ['a.png', 'text'],
  ])('%s in an unsupported format is a located error', async (name, content) => {
    expect((await loadWithImage(name, { [name]: content })).formattedDiagnostics).toEqual([
      expect.stringMatching(/^course.yaml:1:8 .* is not a PNG, JPEG, GIF or WebP image/),
    ]);
  });
});
