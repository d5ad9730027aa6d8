import { VIEW_NAMES } from '../machines/player/machine.ts';
import { findAxeViolations } from './accessibility-harness.ts';
import {
  clickButton,
  expect,
  getButton,
  getGroup,
  LESSON_SLUGS,
  openStepper,
  seekToEnd,
  test,
  visitPage,
} from './harness.ts';

const PAGE_PATHS = [
  '.',
  'glossary/',
  'progress/',
  'replay/',
  'playground/',
  'embed/feeds-fix/',
  ...LESSON_SLUGS.map((slug) => `lessons/${slug}/`),
];

const DISPLAYS = [
  { colorScheme: 'dark', viewport: { width: 1440, height: 800 } },
  { colorScheme: 'light', viewport: { width: 320, height: 800 } },
];

// Pages load on the first display. weight.spec.ts loads every lesson on a light, narrow one.
test.use(DISPLAYS[0]);

const measureOverflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

async function applyDisplay(page, { colorScheme, viewport }) {
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize(viewport);
  // axe would otherwise measure the contrast of a colour in mid-transition.
  await page.waitForFunction(
    () => !document.getAnimations().some((animation) => animation instanceof CSSTransition),
  );
}

/** Checks the page's current state on every display. A failure names `stateName` and the display. */
async function expectAccessible(page, stateName, selector?) {
  for (const display of DISPLAYS) {
    const label = `${stateName}, ${display.colorScheme}, ${display.viewport.width} px`;
    await applyDisplay(page, display);
    expect.soft(await findAxeViolations(page, selector), `axe violations: ${label}`).toEqual([]);
    expect.soft(await measureOverflow(page), `horizontal overflow: ${label}`).toBeLessThanOrEqual(0);
  }
}

for (const path of PAGE_PATHS) {
  test(`${path} is accessible and makes no cross-origin requests`, async ({ page, baseURL }) => {
    const origins = new Set();
    page.on('request', (request) => origins.add(new URL(request.url()).origin));
    await visitPage(page, path);
    await expectAccessible(page, path);
    expect([...origins]).toEqual([new URL(baseURL).origin]);
  });
}

test('every view is accessible', async ({ page }) => {
  for (const view of VIEW_NAMES) {
    const stepper = await openStepper(
      page,
      'steering',
      'The feeds fix, with an unneeded helper',
      `#run=feeds-steer&step=99&view=${view}&do=steer*assistant_start:2*1*Hello`,
    );
    await expect(stepper.locator('.panel')).toHaveAttribute('data-view', view);
    await expectAccessible(page, `the ${view} view`, '#feeds-steer');
  }
});

test('a lab and an answered question are accessible', async ({ page }) => {
  await visitPage(page, 'lessons/grow-loop/');
  for (const name of ['Start the loop', 'Finish this run', 'Send'])
    await clickButton(getGroup(page, 'The grow loop'), name);
  await page.getByRole('radio', { name: 'Press Escape.' }).check();
  await getButton(page, 'Check').last().click();
  await expectAccessible(page, 'the grow loop');
});

test('an open log and search results are accessible', async ({ page }) => {
  await applyDisplay(page, DISPLAYS[1]);
  await visitPage(page, 'replay/');
  await clickButton(page, 'Open the sample');
  await seekToEnd(page);
  await expectAccessible(page, 'the sample log');
  await clickButton(page, 'Search');
  await page.keyboard.type('turn');
  await expect(page.getByRole('dialog').getByRole('link').first()).toBeVisible();
  await expectAccessible(page, 'search results');
});

test('the checks detect low contrast and horizontal overflow', async ({ page }) => {
  await visitPage(page, 'progress/');
  await page
    .getByRole('heading', { level: 1 })
    .evaluate(({ style }) => Object.assign(style, { color: '#222', width: '200vw', maxWidth: 'none' }));
  expect(await findAxeViolations(page)).toEqual([expect.stringMatching(/^color-contrast: <h1/)]);
  expect(await measureOverflow(page)).toBeGreaterThan(0);
});
