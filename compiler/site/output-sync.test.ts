import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTempDirectory } from '../course/fixtures/courses.ts';
import { syncOutputDirectory } from './output-sync.ts';
import { listFiles } from '../fs/directories.ts';

const site = (...files) => new Map(files.map((file) => [file, 'built']));

test('a build removes what the last one wrote, and nothing else', () => {
  const outputDirectory = createTempDirectory({ CNAME: 'mine', 'a/notes.txt': 'mine' });
  syncOutputDirectory(site('a/index.html', 'b/c/index.html'), outputDirectory, '');
  syncOutputDirectory(site('index.html'), outputDirectory, '');
  expect(listFiles(outputDirectory).sort()).toEqual([
    '.turn-by-turn.json',
    'CNAME',
    'a/notes.txt',
    'index.html',
  ]);
});

test.each(['index.html', 'a'])(
  "a file of the user's at %s stops the build before it writes anything",
  (file) => {
    const outputDirectory = createTempDirectory({ [file]: 'mine' });
    expect(() =>
      syncOutputDirectory(site('x.js', 'index.html', 'a/b/index.html'), outputDirectory, ''),
    ).toThrow(/it is not listed in \.turn-by-turn\.json/);
    expect([listFiles(outputDirectory), readFileSync(`${outputDirectory}/${file}`, 'utf8')]).toEqual([
      [file],
      'mine',
    ]);
  },
);

test('a built file that was replaced by a symbolic link is not written through', () => {
  const [outputDirectory, elsewhere] = [
    createTempDirectory({}),
    createTempDirectory({ 'notes.txt': 'mine' }),
  ];
  syncOutputDirectory(site('index.html'), outputDirectory, '');
  rmSync(`${outputDirectory}/index.html`);
  symlinkSync(`${elsewhere}/notes.txt`, `${outputDirectory}/index.html`);

  expect(() => syncOutputDirectory(site('index.html'), outputDirectory, '')).toThrow(
    'index.html: it is not listed',
  );
  expect(readFileSync(`${elsewhere}/notes.txt`, 'utf8')).toBe('mine');
});
