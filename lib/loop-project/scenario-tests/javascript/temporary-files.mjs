// @ts-nocheck: this runs in the page's QuickJS and in a downloaded project.
/* oxlint-disable no-restricted-imports */
// The file operations that a test performs on the file system of the learner's code.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export function createDirectory(files) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'scenario-')));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return directory;
}

export const readFile = (path) => readFileSync(path, 'utf8');

export const removeDirectory = (path) => rmSync(path, { recursive: true });
