import { clickButton, expect, getButton, test, visitPage } from './harness.ts';

test.describe('the phone menu', () => {
  test.use({ viewport: { width: 360, height: 700 } });
  const getContents = (page) => page.getByRole('navigation', { name: 'On this page' });

  test.beforeEach(async ({ page }) => {
    await visitPage(page, 'lessons/first-fix/');
    await clickButton(page, 'Lessons');
  });

  test('closes when a heading in it is tapped', async ({ page }) => {
    const link = getContents(page).getByRole('link').last();
    const name = await link.textContent();
    await link.click();

    await expect(getContents(page)).toBeHidden();
    await expect(page.getByRole('heading', { name })).toBeInViewport();
  });

  test('has a close button', async ({ page }) => {
    await clickButton(page, 'Close');

    await expect(getContents(page)).toBeHidden();
    await expect(getButton(page, 'Lessons')).toBeFocused();
  });
});

test('a theme change reaches another tab', async ({ page, context }) => {
  const otherPage = await context.newPage();
  await visitPage(otherPage, 'glossary/');
  await visitPage(page, 'progress/');
  await page.getByRole('combobox', { name: 'Theme' }).selectOption('Dark');

  await expect(otherPage.getByRole('combobox', { name: 'Theme' })).toHaveValue('dark');
  await expect(otherPage.locator('html')).toHaveCSS('color-scheme', 'dark');
});
