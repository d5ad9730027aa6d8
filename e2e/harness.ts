import { execFile, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { test as base, expect } from '@playwright/test';

export { expect };

export const PACKAGE_ROOT = join(import.meta.dirname, '..');
export const BIN_PATH = join(PACKAGE_ROOT, 'cli/bin.mjs');

/** In the course's order, one module to a line. */
export const LESSON_SLUGS = [
  ...['the-loop', 'feeds-fix', 'write-the-loop', 'parallel-calls'],
  ...['steering', 'stop-and-gate', 'first-fix', 'be-the-model'],
  ...['context', 'provider-errors', 'error-handling'],
  ...['step-limit', 'stuck-loops', 'loop-control', 'real-model'],
  ...['loop-or-workflow', 'caching', 'subagents', 'grow-loop'],
  ...['prompt-injection', 'other-agents', 'your-own-run'],
  ...['write-tools', 'streaming', 'thinking', 'sessions', 'mcp', 'evals'],
];

function collectErrors(context, errors) {
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  context.on('weberror', (error) => errors.push(error.error().message));
}

export const test = base.extend({
  /** Matches the console errors that a test expects. Any other error fails the test. */
  expectedErrors: [/^$/, { option: true }],

  context: async ({ context, expectedErrors }, provide) => {
    const errors = [];
    collectErrors(context, errors);
    await provide(context);
    expect(errors.filter((text) => !expectedErrors.test(text))).toEqual([]);
  },

  /** Starts a browser whose profile is on disk, after closing the previous one, and returns its page. */
  restartBrowser: async ({ playwright, launchOptions, baseURL, tempDirectory }, provide) => {
    const errors = [];
    let context;
    await provide(async () => {
      await context?.close();
      context = await playwright.chromium.launchPersistentContext(tempDirectory, {
        ...launchOptions,
        baseURL,
      });
      collectErrors(context, errors);
      return context.pages()[0];
    });
    await context?.close();
    expect(errors).toEqual([]);
  },

  tempDirectory: async ({}, provide) => {
    const tempDirectory = mkdtempSync(join(tmpdir(), 'course-'));
    await provide(tempDirectory);
    rmSync(tempDirectory, { recursive: true, force: true, maxRetries: 3 });
  },

  /** Starts a server command, and returns its URL and a function that stops it. */
  serve: async ({}, provide) => {
    const stops = [];
    await provide((args, { bin = BIN_PATH, cwd = PACKAGE_ROOT } = {}) => {
      const child = spawn(process.execPath, [bin, ...args], { cwd, detached: true });
      const closed = new Promise((resolve) => child.on('exit', resolve));
      const stop = () => (
        child.exitCode === null && child.signalCode === null && process.kill(-child.pid, 'SIGKILL'),
        closed
      );
      stops.push(stop);
      let output = '';
      child.stderr.on('data', (chunk) => (output += chunk));
      return new Promise((resolve, reject) => {
        child.stdout.on(
          'data',
          (chunk) => /ing at (\S+)/.test(chunk) && resolve({ url: /ing at (\S+)/.exec(chunk)[1], stop }),
        );
        closed.then(() => reject(new Error(output)));
      });
    });
    await Promise.all(stops.map((stop) => stop()));
  },
});

export const runCommand = (command, args, cwd = PACKAGE_ROOT) =>
  promisify(execFile)(command, args, { cwd, maxBuffer: 1e8 });
export const runCli = (...args) => runCommand(process.execPath, [BIN_PATH, ...args]);

/** Waits until the page and all its steppers have hydrated. */
export const waitForHydration = (page) =>
  page.waitForFunction(
    () =>
      'hydrated' in document.documentElement.dataset && !document.querySelector('.stepper:not([data-live])'),
  );

export async function visitPage(page, path) {
  await page.goto(path);
  await waitForHydration(page);
}

export const getGroup = (scope, name) => scope.getByRole('group', { name, exact: typeof name === 'string' });
export const getButton = (scope, name) =>
  scope.getByRole('button', { name, exact: typeof name === 'string' });
export const getTab = (scope, name) => scope.getByRole('tab', { name, exact: true });
export const getStepCounter = (scope) => scope.getByText(/^Step \d+ \/ /);
export const getViewPanel = (scope) => scope.getByRole('tabpanel').last();
export const getGoals = (run) =>
  run.getByRole('list', { name: 'Goals' }).getByRole('listitem', { includeHidden: true });
export const expectText = (scope, text) => expect(scope).toContainText(text, { useInnerText: true });
export const expectNoText = (scope, text) => expect(scope).not.toContainText(text, { useInnerText: true });

export async function clickButton(scope, name, times = 1) {
  for (let count = 0; count < times; count++) await getButton(scope, name).click();
}

export async function openStepper(page, lesson, title, hash = '') {
  await visitPage(page, `lessons/${lesson}/${hash}`);
  return getGroup(page, title);
}

export const seekToEnd = (scope) => getButton(scope, 'Next').press('End');

export async function readTableRows(table) {
  await table.waitFor();
  return table
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent.replace(/\s+/g, ' ').trim())),
    );
}

export async function readDownload(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFileSync(await download.path(), 'utf8');
}

export const uploadFile = (input, name, text) =>
  input.setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
