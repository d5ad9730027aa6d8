import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { createProjectArchive } from './archive.ts';

test.each([
  ['python', 'py'],
  ['javascript', 'ts'],
])('every name in the Files table of the %s README is in the archive', (language, extension) => {
  const files = unzipSync(createProjectArchive(language, [], ''));
  const table = strFromU8(files['my-agent/README.md']).split('## Files')[1];
  const names = table.match(/^\| `[^|]+/gm).flatMap((cell) => cell.match(/[\w/-]+/g));
  const isInArchive = (name) =>
    name.endsWith('/')
      ? Object.keys(files).some((path) => path.startsWith(`my-agent/${name}`))
      : `my-agent/${name}.${extension}` in files;

  expect(names).toEqual(expect.arrayContaining(['streaming', 'thinking']));
  expect(names.filter((name) => !isInArchive(name))).toEqual([]);
});
