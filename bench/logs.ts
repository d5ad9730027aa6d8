import { join } from 'node:path';
import { getLongLogFactories } from '#lib/logs/fixtures/agents.ts';
import { createLongLog } from '#lib/logs/fixtures/pi.ts';
import { openMobilePage, measureInputLatencies, serveDirectory } from './browser.ts';
import { buildAndServeBundledCourse } from './first-response.ts';
import { printComparison, measureInterleaved, computePercentile, printResult } from './report.ts';
import { BIN_PATH, installPackages, writeTextFile, measureCommand, BENCH_DIRECTORY } from './sites.ts';

const TURN_COUNT = 10_000;

/**
 * Runs in the page. Sets `window.loadTiming` to the time from file selection until the stepper renders, and the
 * longest interval between frames.
 */
function observeLogLoad() {
  addEventListener(
    'change',
    () => {
      const startMs = performance.now();
      let [lastFrameMs, maxFrameGapMs] = [startMs, 0];
      function handleFrame() {
        maxFrameGapMs = Math.max(maxFrameGapMs, performance.now() - lastFrameMs);
        lastFrameMs = performance.now();
        if (document.querySelector('.stepper'))
          Object.assign(window, { loadTiming: { ms: lastFrameMs - startMs, maxFrameGapMs } });
        else requestAnimationFrame(handleFrame);
      }
      requestAnimationFrame(handleFrame);
    },
    true,
  );
}

/** Measures the baseline: reading the file at `path` and parsing it as JSON or JSON Lines, in a new page. */
async function measureBaselineParse(path: string): Promise<number> {
  const { page } = await openMobilePage({ cpuSlowdown: 1 });
  await page.setContent('<input type="file">');
  await page.locator('input').setInputFiles(path);
  const ms = await page.locator('input').evaluate(async ({ files }: HTMLInputElement) => {
    const startMs = performance.now();
    const text = (await files?.[0]?.text()) ?? '';
    const lines = text.startsWith('{\n') ? [text] : text.trimEnd().split('\n');
    return lines.map((line) => JSON.parse(line)) && performance.now() - startMs;
  });
  await page.close();
  return ms;
}

async function measureLogViewer(courseUrl: string, path: string) {
  const { page } = await openMobilePage({ cpuSlowdown: 1 });
  await page.goto(`${courseUrl}/replay/`, { waitUntil: 'networkidle' });
  await page.evaluate(observeLogLoad);
  await page.locator('[type=file]').first().setInputFiles(path);
  const loadTiming = (await (
    await page.waitForFunction(() => Reflect.get(window, 'loadTiming'), null, { polling: 200 })
  ).jsonValue()) as { ms: number; maxFrameGapMs: number };
  const navigationLatenciesMs: number[] = [];
  for (const tab of await page.getByRole('tab').all()) {
    await tab.click();
    navigationLatenciesMs.push(
      ...(await measureInputLatencies(page, '.scrubber', [0.9, 0.2, 0.6, 0.99, 0.4])),
      ...(await measureInputLatencies(page, '[data-go]')),
    );
  }
  await page.close();
  return {
    ...loadTiming,
    baselineMs: await measureBaselineParse(path),
    navigationP95Ms: computePercentile(navigationLatenciesMs, 0.95),
  };
}

/** Measures the time from navigation until Pi's HTML export of the log at `path` renders its first message. */
async function measurePiExportLoad(path: string): Promise<number> {
  const root = installPackages('pi', ['@earendil-works/pi-coding-agent@1.12.0']);
  writeTextFile(join(root, 'site/404.html'), '');
  measureCommand(
    [process.execPath, join(root, 'node_modules/.bin/pi'), '--export', path, 'site/index.html'],
    root,
  );
  const { page } = await openMobilePage({ cpuSlowdown: 1 });
  const [url, startMs] = [await serveDirectory(join(root, 'site')), performance.now()];
  await page.goto(url, { waitUntil: 'commit' });
  await page.waitForFunction('document.querySelector("#messages > *")', null, { timeout: 600_000 });
  const ms = performance.now() - startMs;
  await page.close();
  return ms;
}

export async function benchmarkLogs(roundCount: number) {
  const courseUrl = await buildAndServeBundledCourse();
  for (const [agentName, createLog] of Object.entries(getLongLogFactories(TURN_COUNT, 2000))) {
    const [path, text] = [join(BENCH_DIRECTORY, 'agent-log.json'), createLog()];
    writeTextFile(path, text);
    const getMedians = await measureInterleaved([path], roundCount, () => measureLogViewer(courseUrl, path));
    printComparison(
      `Opening a ${(text.length / 1e6).toFixed(0)} MB log of ${agentName}`,
      'ms',
      ['Turn by Turn', 'reading and parsing'],
      [...getMedians('ms'), ...getMedians('baselineMs')],
      3,
    );
    printResult('', `longest freeze ${getMedians('maxFrameGapMs').map(Math.round)} ms`);
  }
  for (const turnCount of [TURN_COUNT / 24, TURN_COUNT].map(Math.round)) {
    const [path, text] = [join(BENCH_DIRECTORY, `log-${turnCount}.jsonl`), createLongLog(turnCount, 2000)];
    const name = `${(text.length / 1e6).toFixed(0)} MB log of ${turnCount} turns`;
    writeTextFile(path, text);
    const getMedians = await measureInterleaved([path], roundCount, () => measureLogViewer(courseUrl, path));
    printComparison(
      `Opening a ${name}`,
      'ms',
      ['Turn by Turn', 'reading and parsing'],
      [...getMedians('ms'), ...getMedians('baselineMs')],
      turnCount === TURN_COUNT ? 3 : undefined,
    );
    printComparison(
      '',
      'ms',
      ['Turn by Turn', "Pi's export"],
      [...getMedians('ms'), await measurePiExportLoad(path)],
      turnCount === TURN_COUNT ? 0.1 : undefined,
    );
    printResult(
      '',
      `longest freeze ${getMedians('maxFrameGapMs').map(Math.round)} ms; 95% of steps and seeks within ${getMedians('navigationP95Ms').map(Math.round)} ms`,
    );
    printResult(
      '',
      `import ${Math.round(measureCommand([process.execPath, BIN_PATH, 'import', path, 'empty', '--name', `log-${Date.now()}`], BENCH_DIRECTORY))} ms`,
    );
    printResult(
      '',
      `analyze ${Math.round(measureCommand([process.execPath, BIN_PATH, 'analyze', path], BENCH_DIRECTORY))} ms`,
    );
  }
}
