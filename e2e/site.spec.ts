import {
  getButton,
  getStepCounter,
  expect,
  getGroup,
  clickButton,
  expectText,
  openStepper,
  test,
  visitPage,
} from './harness.ts';

test.describe('the site', { tag: '@base-path' }, () => {
  for (const [key, query, title, heading] of [
    ['/', 'Alt+Enter', 'Steering and follow-up', 'The keys'],
    ['Control+k', 'fetch_feed', 'Know when to stop a run', 'Know when to stop a run'],
    ['/', 'follow-up', 'Steering and follow-up', 'A follow-up waits until the task ends'],
    ['/', 'observation', 'Glossary', 'observation'],
  ]) {
    test(`search finds ${query}, and scrolls to the heading`, async ({ page }) => {
      await visitPage(page, '.');
      await page.keyboard.press(key);
      await page.getByRole('searchbox').fill(query);
      await page
        .getByRole('dialog')
        .getByRole('link', { name: title === heading ? title : `${title} › ${heading}` })
        .first()
        .click();
      await expect(page.getByRole('heading', { name: heading, exact: true })).toBeInViewport();
    });
  }

  test('Enter opens the first hit of the typed query, and a hit in a run note opens its step', async ({
    page,
  }) => {
    await visitPage(page, '.');
    await page.keyboard.press('/');
    await page.getByRole('searchbox').pressSequentially('salts');
    await page.keyboard.press('Enter');
    await expect(getStepCounter(getGroup(page, 'Fix the login test'))).toHaveText('Step 6 / 8');
  });

  test('the theme defaults to the system preference, can be selected, and is set before any script file runs', async ({
    page,
  }) => {
    const getBackgroundColor = () =>
      page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    await page.emulateMedia({ colorScheme: 'dark' });
    await visitPage(page, '.');
    expect(await getBackgroundColor()).toBe('rgb(21, 22, 26)');
    await page.getByRole('combobox', { name: 'Theme' }).selectOption('Light');
    await page
      .context()
      .route('**/_next/**/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
    await page.goto('glossary/');
    expect(await getBackgroundColor()).toBe('rgb(250, 248, 244)');
  });

  test('a stepper fills the screen without magnifying, and steps on Page Down and Page Up', async ({
    page,
  }) => {
    const stepper = await openStepper(page, 'feeds-fix', 'Fix the Atom parser');
    await clickButton(stepper, 'Full screen');
    for (const key of ['PageDown', 'PageDown', 'PageUp']) await page.keyboard.press(key);
    await expect(getStepCounter(stepper)).toHaveText('Step 2 / 8');
    expect(
      await stepper.evaluate((element) => [
        element.offsetWidth === innerWidth,
        parseFloat(getComputedStyle(element).fontSize) === 16,
      ]),
    ).toEqual([true, true]);
    await clickButton(stepper, 'Leave full screen');
    await expect(getButton(stepper, 'Full screen')).toBeVisible();
  });

  test('pages have titles, descriptions, an icon, a content security policy and a sitemap entry', async ({
    page,
    request,
    baseURL,
  }) => {
    await visitPage(page, 'lessons/feeds-fix/');
    await expect(page).toHaveTitle('Know when to stop a run · Turn by Turn');
    await expect(page.locator('meta[name=description]')).toHaveAttribute(
      'content',
      /^Pi does not limit the turns/,
    );
    await expect(page.getByText(/The loop · \d+ min/)).toBeVisible();
    expect(await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content')).toMatch(
      /script-src 'self' 'wasm-unsafe-eval'( 'sha256-\S+')+;/,
    );
    expect((await request.get(await page.locator('link[rel=icon]').getAttribute('href'))).ok()).toBe(true);
    expect(await (await request.get('sitemap.xml')).text()).toContain(
      `${new URL(baseURL).pathname}lessons/feeds-fix/</loc>`,
    );
  });

  test.describe('on a phone', () => {
    test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, reducedMotion: 'reduce' });

    test('a learner navigates by touch only, with no animations under reduced motion', async ({ page }) => {
      await visitPage(page, 'lessons/the-loop/');
      await getButton(page, 'Lessons').tap();
      await page.getByRole('link', { name: 'Steering and follow-up' }).tap();
      await page.waitForSelector('.stepper[data-live]');
      const stepper = getGroup(page, 'A retry count that is too high');
      for (const name of ['Next', 'Five retries is plenty.', 'Steer']) await getButton(stepper, name).tap();
      await expectText(getGroup(stepper, 'Steering queue'), 'will be delivered in turn 2');
      expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
    });
  });

  test.describe('a missing page', () => {
    test.use({ expectedErrors: /404/ });

    test('returns 404 and links to the course', async ({ page }) => {
      expect((await page.goto('lessons/nope/')).status()).toBe(404);
      await page.getByRole('main').getByRole('link', { name: 'All lessons' }).click();
      await expect(page.getByRole('link', { name: 'Start the course' })).toBeVisible();
    });
  });
});
