import { appendFileSync, writeFileSync } from 'node:fs';
import { expect, runCli, test, visitPage } from './harness.ts';
import { pollCachedResponse } from './offline-harness.ts';

test.use({ expectedErrors: /Failed to load resource|fetching the script/ });

test("a course's and a lesson's CSS apply under a base path, and offline", async ({
  page,
  serve,
  tempDirectory,
}) => {
  await runCli('init', tempDirectory);
  appendFileSync(`${tempDirectory}/course.yaml`, 'footerLinks: [{ title: Styled, url: /lessons/styled/ }]\n');
  // No element matches this rule, so only the service worker requests the image.
  appendFileSync(`${tempDirectory}/theme.css`, '.unused { background: url(dot.svg) }');
  writeFileSync(`${tempDirectory}/dot.svg`, '<svg id="dot"/>');
  writeFileSync(`${tempDirectory}/lessons/styled.css`, ':root { --ink: rgb(1, 2, 3) }');
  writeFileSync(`${tempDirectory}/lessons/02-styled.mdx`, "import './styled.css';\n\n# Styled\n");
  await runCli('build', tempDirectory, '--out', `${tempDirectory}/out`, '--base-path', '/x');
  const { url, stop } = await serve(['start', `${tempDirectory}/out`, '--port', '0']);
  await visitPage(page, url);
  await page.getByRole('contentinfo').getByRole('link', { name: 'Styled' }).click();
  await pollCachedResponse(page, `${url}lessons/styled/`).toContain('Styled');
  const { core } = await (await page.request.get(`${url}offline.json`)).json();
  await pollCachedResponse(
    page,
    url + Object.keys(core).find((path) => path.startsWith('assets/dot-')),
  ).toContain('id="dot"');
  await stop();
  await visitPage(page, `${url}lessons/styled/`);
  await expect(page.getByRole('heading', { name: 'Styled', level: 1 })).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(page.locator('html')).toHaveCSS('background-color', 'rgb(246, 250, 248)');
});
