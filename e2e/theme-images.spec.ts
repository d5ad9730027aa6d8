import { expect, PACKAGE_ROOT, test } from './harness.ts';

for (const [media, colorScheme, siteTheme, expectedTheme] of [
  ['screen', 'light', 'system', 'light'],
  ['screen', 'dark', 'system', 'dark'],
  ['screen', 'light', 'dark', 'dark'],
  ['screen', 'dark', 'light', 'light'],
  ['print', 'dark', 'dark', 'light'],
] as const) {
  test(`${media} shows the ${expectedTheme} image for a ${colorScheme} system and the ${siteTheme} theme`, async ({
    page,
  }) => {
    await page.emulateMedia({ media, colorScheme });
    await page.setContent(
      `<html data-theme="${siteTheme}"><img alt="light" data-only-theme="light"><img alt="dark" data-only-theme="dark">`,
    );
    await page.addStyleTag({ path: `${PACKAGE_ROOT}/compiler/lesson/styles/theme-images.css` });
    await expect(page.getByRole('img')).toHaveAccessibleName(expectedTheme);
  });
}
