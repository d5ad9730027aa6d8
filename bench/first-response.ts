import { join } from 'node:path';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { openMobilePage, serveDirectory } from './browser.ts';
import { benchmarkNextLesson } from './next-lesson.ts';
import { clickUntilStepChanges, type StepperResponse } from './stepper-probe.ts';
import { printComparison, measureInterleaved, printResult } from './report.ts';
import {
  BIN_PATH,
  writeLessons,
  writeTextFile,
  measureCommand,
  BENCH_DIRECTORY,
  type Site,
} from './sites.ts';

const BASELINE_HTML = `<!doctype html><meta name="viewport" content="width=device-width"><h1>Empty</h1><div class="stepper">
<button onclick="this.nextSibling.textContent='Step 2 / 8'">Next</button><span data-counter>Step 1 / 8</span></div>`;

export async function measureFirstResponse(url: string) {
  const { page, session } = await openMobilePage({ isNetworkThrottled: true });
  const receivedChunks: [timestampMs: number, bytes: number][] = [];
  session.on('Network.dataReceived', ({ encodedDataLength }) =>
    receivedChunks.push([Date.now(), encodedDataLength]),
  );
  await page.addInitScript(clickUntilStepChanges, '');
  await page.goto(url, { waitUntil: 'networkidle' });
  const response: StepperResponse = await (
    await page.waitForFunction(() => Reflect.get(window, 'stepperResponse'))
  )
    .jsonValue()
    .then((value) => value as StepperResponse);
  // `Network.dataReceived` can report sizes late, so also sum the resources completed by `response.elapsedMs`.
  const completedBytes = await page.evaluate(
    (cutoffMs) =>
      (performance.getEntries() as PerformanceResourceTiming[]).reduce(
        (sum, { responseEnd, transferSize }) => sum + (responseEnd <= cutoffMs ? transferSize : 0),
        0,
      ),
    response.elapsedMs,
  );
  await page.close();
  const streamedBytes = receivedChunks.reduce(
    (sum, [timestampMs, bytes]) => sum + (timestampMs <= response.timestampMs ? bytes : 0),
    0,
  );
  return {
    ms: response.elapsedMs,
    kB: Math.max(streamedBytes, completedBytes) / 1000,
    lostClickCount: response.clickCount - 1,
  };
}

/** Measures the time from navigation to the first frame that shows the fourth step, which `url` links to. */
async function measureStepLink(url: string) {
  const { page } = await openMobilePage({ isNetworkThrottled: true });
  await page.addInitScript(function handleFrame() {
    const isShown =
      performance.getEntriesByType('paint').length > 0 &&
      document.querySelector('.stepper [data-counter]')?.textContent.startsWith('Step 4 ');
    if (isShown) Object.assign(window, { shownAtMs: performance.now() });
    else requestAnimationFrame(handleFrame);
  });
  await page.goto(url, { waitUntil: 'networkidle' });
  const ms = Number(await (await page.waitForFunction('window.shownAtMs')).jsonValue());
  await page.close();
  return { ms };
}

export async function buildAndServeBundledCourse(): Promise<string> {
  measureCommand(
    [process.execPath, BIN_PATH, 'build', BUNDLED_COURSE_DIRECTORY, '--out', 'course'],
    BENCH_DIRECTORY,
  );
  return serveDirectory(join(BENCH_DIRECTORY, 'course'));
}

export async function benchmarkPageLoads(sites: Site[], roundCount: number) {
  const urls: string[] = [];
  for (const site of sites) {
    writeLessons(site, 2);
    measureCommand(site.buildCommand, site.root);
    urls.push((await serveDirectory(site.outputDirectory)) + site.getLessonPath(1));
  }
  writeTextFile(join(BENCH_DIRECTORY, 'empty/index.html'), BASELINE_HTML);
  writeTextFile(join(BENCH_DIRECTORY, 'empty/404.html'), '');
  const [names, bundledSlugs, courseUrl] = [
    sites.map(({ name }) => name),
    ['the-loop', 'feeds-fix', 'steering'],
    await buildAndServeBundledCourse(),
  ];
  const getMedians = await measureInterleaved(
    [
      await serveDirectory(join(BENCH_DIRECTORY, 'empty')),
      ...bundledSlugs.map((slug) => `${courseUrl}/lessons/${slug}/`),
      ...urls,
    ],
    roundCount,
    measureFirstResponse,
  );
  const firstSiteIndex = 1 + bundledSlugs.length;
  printComparison('First response', 'ms', names, getMedians('ms').slice(firstSiteIndex), 0.45);
  printComparison(
    'First response, against a near-empty page',
    'ms',
    ['Turn by Turn', 'empty'],
    [getMedians('ms')[firstSiteIndex] ?? NaN, getMedians('ms')[0] ?? NaN],
    2,
  );
  bundledSlugs.forEach((slug, index) =>
    printComparison(
      `First response of ${slug}`,
      'ms',
      names,
      [getMedians('ms')[index + 1] ?? NaN, ...getMedians('ms').slice(firstSiteIndex + 1)],
      0.45,
    ),
  );
  printComparison('Bytes by then', 'kB', names, getMedians('kB').slice(firstSiteIndex), 0.5);
  printResult(
    'Clicks lost',
    names.map((name, index) => `${name} ${getMedians('lostClickCount')[firstSiteIndex + index]}`).join(', '),
  );
  const stepLinkUrl = `${courseUrl}/lessons/feeds-fix/#run=feeds-fix&step=4`;
  printComparison(
    'A link to a step of feeds-fix shows that step',
    'ms',
    ['link', 'first response'],
    [
      ...(await measureInterleaved([stepLinkUrl], roundCount, measureStepLink))('ms'),
      getMedians('ms')[1 + bundledSlugs.indexOf('feeds-fix')] ?? NaN,
    ],
  );
  await benchmarkNextLesson(sites, roundCount);
}
