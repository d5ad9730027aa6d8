import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findExecutables } from './executables.mjs';

const EXECUTABLE_NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome.exe',
];

/** Returns `CHROMIUM_PATH` if set, else the path of a Chromium on `PATH`, else Playwright's, else `undefined`. */
export function findChromium() {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return [...findExecutables(EXECUTABLE_NAMES), chromium.executablePath()].find((path) => existsSync(path));
}

/** Like `findChromium`, but prefers the headless shell, which has no browser UI to create for each test's context. */
export function findHeadlessChromium() {
  const [shellPath] = findExecutables(['chromium-headless-shell', 'chrome-headless-shell']);
  return process.env.CHROMIUM_PATH || (shellPath ?? findChromium());
}
