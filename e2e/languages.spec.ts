import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, getButton, getGroup, PACKAGE_ROOT, runCli, test, visitPage } from './harness.ts';

// The tests share one worker, and therefore one build.
test.describe.configure({ mode: 'default' });

let outputDirectory;
let siteUrl;

test.beforeAll(async () => {
  test.setTimeout(300_000);
  outputDirectory = mkdtempSync(join(tmpdir(), 'languages-'));
  await runCli('build', join(PACKAGE_ROOT, 'e2e/fixtures/languages'), '--out', outputDirectory);
});

test.afterAll(() => rmSync(outputDirectory, { recursive: true, force: true }));

test.beforeEach(async ({ serve }) => {
  ({ url: siteUrl } = await serve(['start', outputDirectory, '--port', '0']));
});

const listAlternateLanguages = (page) =>
  page.locator('link[rel=alternate]').evaluateAll((links) => links.map(({ hreflang }) => hreflang));

test('the language menu opens the same lesson with its lang, dir and hreflang', async ({ page }) => {
  await visitPage(page, `${siteUrl}lessons/start/`);
  await expect(page.locator('html')).toHaveAttribute('dir', 'ltr');
  await getButton(page, /^Language/).click();
  await page.getByRole('link', { name: 'العربية' }).click();

  await expect(page).toHaveURL(`${siteUrl}ar/lessons/start/`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('حلقة الوكيل');
  await expect(page.locator('html')).toHaveAttribute('lang', 'ar');
  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
  expect(await listAlternateLanguages(page)).toEqual(['en', 'ar', 'zh', 'x-default']);
});

test('an untranslated lesson has a notice, and the language and direction of the original', async ({
  page,
}) => {
  await visitPage(page, `${siteUrl}ar/lessons/results/`);

  await expect(page.getByRole('article')).toContainText('لم يُترجم بعد');
  await expect(page.getByRole('article')).toHaveAttribute('lang', 'en');
  await expect(page.getByText('This lesson has no translation.')).toHaveCSS('direction', 'ltr');
  expect(await listAlternateLanguages(page)).toEqual(['en', 'x-default']);
});

test('progress is shared between languages', async ({ page }) => {
  await visitPage(page, `${siteUrl}ar/lessons/start/`);
  await page.getByRole('checkbox', { name: 'أنهيت هذا الدرس' }).check();
  await visitPage(page, `${siteUrl}lessons/start/`);

  await expect(page.getByRole('main').getByRole('checkbox')).toBeChecked();
});

test('a right-to-left lesson is mirrored, except for its code', async ({ page }) => {
  await visitPage(page, `${siteUrl}ar/lessons/start/`);
  const getLeftEdge = async (locator) => (await locator.boundingBox()).x;

  expect(await getLeftEdge(getButton(page, 'التالي'))).toBeLessThan(
    await getLeftEdge(getButton(page, 'Back')),
  );
  await expect(page.getByRole('code').filter({ hasText: 'node --test .' })).toHaveCSS('direction', 'ltr');
  await expect(page.getByRole('code').filter({ hasText: 'const total' })).toHaveCSS('direction', 'ltr');
  await expect(page.getByRole('tabpanel').getByText('Write a note.')).toHaveCSS('unicode-bidi', 'plaintext');
  await expect(page.getByText('Pi وكيل برمجي')).toHaveCSS('unicode-bidi', 'isolate');
});

test('the left arrow key moves forward in a right-to-left stepper and its tabs', async ({ page }) => {
  await visitPage(page, `${siteUrl}ar/lessons/start/`);
  const stepper = getGroup(page, 'Write a note');

  await getButton(stepper, 'التالي').press('ArrowLeft');
  await expect(stepper.getByText(/^الخطوة 2 /)).toBeVisible();
  await stepper.getByRole('tab').first().press('ArrowLeft');
  await expect(stepper.getByRole('tab').nth(1)).toHaveAttribute('aria-selected', 'true');
});

test("an embed has its language's strings and direction", async ({ page }) => {
  await visitPage(page, `${siteUrl}ar/embed/note/`);

  await expect(page.locator('html')).toHaveAttribute('dir', 'rtl');
  await expect(getButton(getGroup(page, 'Write a note'), 'التالي')).toBeVisible();
});

test('right-to-left pages have no axe violations or horizontal overflow', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  for (const path of ['', 'lessons/start/', 'lessons/results/', 'progress/', 'replay/']) {
    await visitPage(page, `${siteUrl}ar/${path}`);

    expect((await new AxeBuilder({ page }).analyze()).violations, path).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
  }
});

test.describe('a missing page of a translation', () => {
  test.use({ expectedErrors: /404/, serviceWorkers: 'block' });

  test('is served in its language', async ({ request }) => {
    const response = await request.get(`${siteUrl}ar/lessons/nope/`);
    expect(response.status()).toBe(404);
    expect(await response.text()).toMatch(/<html lang="ar"/);
  });

  test('is shown in its language by a host that sends only /404.html', async ({ page }) => {
    await page.route('**/nope/', (route) =>
      route.fulfill({ status: 404, path: join(outputDirectory, '404.html') }),
    );
    await visitPage(page, `${siteUrl}nope/`);
    await expect(page.locator('html')).toHaveAttribute('lang', 'en');
    await page.goto(`${siteUrl}ar/nope/`, { waitUntil: 'commit' });
    await expect(page.locator('html')).toHaveAttribute('lang', 'ar');
  });
});

test.describe('offline', () => {
  test.use({ expectedErrors: /503|ERR_/ });

  test('the notice is in the language of the requested page', async ({ page, serve }) => {
    const { url, stop } = await serve(['start', outputDirectory, '--port', '0']);
    await visitPage(page, url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await stop();

    await page.goto(`${url}ar/glossary/`);
    await expect(page.getByText('أنت غير متصل')).toBeVisible();
    await page.goto(`${url}glossary/`);
    await expect(page.getByText('You are offline')).toBeVisible();
  });
});

test("search finds part of a Chinese title, and only in that language's pages", async ({ page }) => {
  const search = async (path) => {
    await visitPage(page, siteUrl + path);
    await getButton(page, 'Search').click();
    await page.getByRole('searchbox').fill('循环');
    return page.getByRole('dialog');
  };
  await expect((await search('zh/')).getByRole('link', { name: '智能体循环入门' })).toHaveAttribute(
    'href',
    '/zh/lessons/start/',
  );
  await expect((await search('')).getByRole('status')).toHaveText('Nothing matches “循环”.');
});
