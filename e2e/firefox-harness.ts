// Playwright drives only its own build of Firefox reliably: its WebDriver BiDi client sends commands that
// Firefox ESR lacks. So these tests use Playwright's runner and Puppeteer's browser API.
import puppeteer, { type Browser, type ElementHandle, type Page } from 'puppeteer-core';
import { findFirefox, FIREFOX_PREFERENCES } from '../scripts/firefox.mjs';
import { RUNTIME_WAIT_OPTIONS } from './exercise-harness.ts';
import { test as base, expect, waitForHydration } from './harness.ts';

type Scope = Page | ElementHandle;

export const FIREFOX_PATH = findFirefox();

export const test = base.extend<{ firefoxPage: Page }, { firefox: Browser }>({
  firefox: [
    async ({}, provide) => {
      await using firefox = await puppeteer.launch({
        browser: 'firefox',
        executablePath: FIREFOX_PATH,
        extraPrefsFirefox: FIREFOX_PREFERENCES,
        defaultViewport: { width: 1280, height: 720 },
      });
      await provide(firefox);
    },
    { scope: 'worker' },
  ],

  /** A page with empty storage. A console error, an uncaught exception or a CSP violation fails the test. */
  firefoxPage: async ({ firefox }, provide) => {
    await using context = await firefox.createBrowserContext();
    const page = await context.newPage();
    page.setDefaultTimeout(RUNTIME_WAIT_OPTIONS.timeout);
    const errors: string[] = [];
    page.on('console', (message) => void (message.type() === 'error' && errors.push(message.text())));
    page.on('pageerror', (error) => void errors.push(String(error)));
    // Firefox does not report CSP violations over WebDriver BiDi.
    await page.evaluateOnNewDocument(() =>
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
        console.error(`${blockedURI} violates ${violatedDirective}`),
      ),
    );
    await provide(page);
    expect(errors).toEqual([]);
  },
});

export async function visitPage(page: Page, url: string) {
  await page.goto(url);
  await waitForHydration(page);
}

/** Waits for the first element in `scope` with the ARIA `role` and, if given, exactly the accessible `name`. */
export async function findByRole(scope: Scope, role: string, name?: string) {
  const nameFilter = name ? `[name="${name}"]` : '';
  return (await scope.waitForSelector(`aria/${nameFilter}[role="${role}"]`))!;
}

export async function clickByRole(scope: Scope, role: string, name: string) {
  await (await findByRole(scope, role, name)).asLocator().click();
}

/** Waits until the rendered text of `element` contains `text`. */
export const expectText = (element: ElementHandle, text: string) =>
  expect
    .poll(() => element.evaluate((node) => (node as HTMLElement).innerText), RUNTIME_WAIT_OPTIONS)
    .toContain(text);
