import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer, { type Browser } from 'puppeteer-core';
import { findChromium } from '../scripts/chromium.mjs';
import { MOBILE_PROFILE, serveDirectory } from './browser.ts';
import { getLessonTitle } from './lessons.ts';
import { measureInterleaved, printComparison } from './report.ts';
import { BENCH_DIRECTORY, type Site } from './sites.ts';
import { clickUntilStepChanges, type StepperResponse } from './stepper-probe.ts';

const NEXT_LINK_SELECTOR = 'a[rel=next], a.pagination-nav__link--next';

/** Serves a copy of `site` with the probe in its HTML, because a driver cannot add a script to a prerendered page. */
async function serveWithProbe(site: Site) {
  const directory = join(BENCH_DIRECTORY, 'probed', site.name);
  rmSync(directory, { recursive: true, force: true });
  cpSync(site.outputDirectory, directory, { recursive: true });
  const probe = `<script>(${clickUntilStepChanges})(${JSON.stringify(getLessonTitle(2))})</script>`;
  for (const lessonNumber of [1, 2]) {
    const path = join(directory, site.getLessonPath(lessonNumber), 'index.html');
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replace('<head>', (tag) => tag + probe),
    );
  }
  // A service worker's requests bypass network throttling.
  rmSync(join(directory, 'sw.js'), { force: true });
  return (await serveDirectory(directory)) + site.getLessonPath(1);
}

/** Measures the time from a click on the next-lesson link, after network idle and a 1 s hover, to a stepper response. */
async function measureNavigation(browser: Browser, url: string) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const { viewport, cpuSlowdown, latency, download, upload } = MOBILE_PROFILE;
  await page.setViewport(viewport);
  await page.emulateCPUThrottling(cpuSlowdown);
  await page.emulateNetworkConditions({ latency, download, upload });
  await page.goto(url, { waitUntil: 'networkidle0' });
  await page.hover(NEXT_LINK_SELECTOR);
  await sleep(1000);
  const startMs = await page.$eval(
    NEXT_LINK_SELECTOR,
    (element) => (setTimeout(() => (element as HTMLElement).click()), Date.now()),
  );
  // The probe records its own timestamp, so the driver stays idle during the navigation.
  await sleep(2000);
  const handle = await page.waitForFunction('window.stepperResponse', { polling: 200 });
  const { timestampMs } = (await handle.jsonValue()) as StepperResponse;
  await context.close();
  return { ms: timestampMs - startMs };
}

/** Uses Puppeteer, because Chromium does not prerender under Playwright. `sites` must be built. */
export async function benchmarkNextLesson(sites: Site[], roundCount: number) {
  const urls = await Promise.all(sites.map(serveWithProbe));
  for (const [label, args] of [
    ['Next lesson, until its stepper answers', []],
    ['The same, without prerendering', ['--disable-features=Prerender2']],
  ] as const) {
    const browser = await puppeteer.launch({
      executablePath: findChromium(),
      args: ['--no-sandbox', ...args],
    });
    const getMedians = await measureInterleaved(urls, roundCount, (url) => measureNavigation(browser, url));
    printComparison(
      label,
      'ms',
      sites.map(({ name }) => name),
      getMedians('ms'),
      1,
    );
    await browser.close();
  }
}
