import { execFile, execFileSync, spawn } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { serializeRunFile } from '#lib/run-file/serialize.ts';
import { openMobilePage } from './browser.ts';
import { getLessonTitle } from './lessons.ts';
import { printComparison, measureInterleaved, computeMedian, printResult } from './report.ts';
import {
  BIN_PATH,
  measureColdBuild,
  editFirstLesson,
  ENVIRONMENT,
  writeLessons,
  createTurnByTurnSite,
  writeTextFile,
  measureCommand,
  type Site,
} from './sites.ts';

const LESSON_COUNT = 200;

export async function benchmarkBuilds(sites: Site[], roundCount: number) {
  const names = sites.map(({ name }) => name);
  for (const site of sites) writeLessons(site, LESSON_COUNT);
  const getMedians = await measureInterleaved(sites, roundCount, async (site) => {
    const coldMs = measureColdBuild(site);
    editFirstLesson(site);
    const rebuildMs = measureCommand(site.buildCommand, site.root);
    editFirstLesson(site);
    return {
      coldMs,
      rebuildMs,
      checkMs:
        site === sites[0] ? measureCommand([process.execPath, BIN_PATH, 'check'], site.root) : rebuildMs,
    };
  });
  printComparison(`Cold build of ${LESSON_COUNT}`, 'ms', names, getMedians('coldMs'), 0.75);
  printComparison('Rebuild after one edit', 'ms', names, getMedians('rebuildMs'), 0.3);
  printComparison(
    "check after one edit, against the peers' rebuild",
    'ms',
    names,
    getMedians('checkMs'),
    0.1,
  );
}

/** Starts the dev server and waits until it has served the first lesson. Disposal stops it. */
async function startDevServer(site: Site, port: number) {
  const [command = '', ...args] = site.getDevCommand(port);
  const server = spawn(command, args, { cwd: site.root, env: ENVIRONMENT, stdio: 'ignore', detached: true });
  const url = `http://127.0.0.1:${port}${site.getLessonPath(1)}`;
  const signal = AbortSignal.timeout(120_000);
  while (!(await fetch(url, { headers: { accept: 'text/html' }, signal }).catch(() => undefined))?.ok)
    await sleep(50, undefined, { signal });
  return { url, [Symbol.dispose]: () => void process.kill(-(server.pid ?? NaN), 'SIGKILL') };
}

/** Returns the time from the command until a browser shows the first lesson, with no cache and then with one. */
async function measureDevStart(site: Site) {
  async function measureOnce() {
    const { page } = await openMobilePage({ cpuSlowdown: 1 });
    const startMs = performance.now();
    using server = await startDevServer(site, 4405);
    await page.goto(server.url, { waitUntil: 'commit', timeout: 120_000 });
    await page.getByRole('heading', { name: getLessonTitle(1), level: 1 }).waitFor({ timeout: 120_000 });
    const elapsedMs = performance.now() - startMs;
    // The server finishes its start-up work, and fills its cache.
    await sleep(5000);
    await page.close();
    return elapsedMs;
  }
  for (const directory of site.cacheDirectories) rmSync(directory, { recursive: true, force: true });
  return { coldMs: await measureOnce(), warmMs: await measureOnce() };
}

/** Returns the median time from saving a lesson to its display, and whether the stepper kept its step. */
async function measureReloadLatency(site: Site, port: number) {
  using server = await startDevServer(site, port);
  const { page } = await openMobilePage({ cpuSlowdown: 1 });
  await page.goto(server.url, { timeout: 120_000 });
  await sleep(8000);
  await page.getByRole('button', { name: 'Next', exact: true }).click();
  const latenciesMs: number[] = [];
  for (let round = 0; round < 9; round++) {
    await sleep(2000);
    const [startMs, text] = [Date.now(), editFirstLesson(site)];
    const visibleAtHandle = await page.waitForFunction(
      (expectedText) => document.querySelector('main')?.textContent.includes(expectedText) && Date.now(),
      text,
    );
    latenciesMs.push(Number(await visibleAtHandle.jsonValue()) - startMs);
  }
  const isStepPreserved = (await page.locator('[data-counter]').innerText()).startsWith('Step 2');
  await page.close();
  return { ms: computeMedian(latenciesMs), isStepPreserved };
}

export async function benchmarkDevServers(sites: Site[]) {
  const results = [];
  for (const [index, site] of sites.entries()) {
    writeLessons(site, LESSON_COUNT);
    results.push(await measureReloadLatency(site, 4410 + index));
  }
  printComparison(
    `Save to visible, in ${LESSON_COUNT}`,
    'ms',
    sites.map(({ name }) => name),
    results.map(({ ms }) => ms),
    0.4,
  );
  const getStartMedians = await measureInterleaved(sites, 3, measureDevStart);
  const names = sites.map(({ name }) => name);
  printComparison('dev to the first lesson, with no cache', 'ms', names, getStartMedians('coldMs'), 0.5);
  printComparison('The same, started again', 'ms', names, getStartMedians('warmMs'), 0.5);
  printResult(
    'Step kept',
    results
      .map(({ isStepPreserved }, index) => `${sites[index]?.name} ${isStepPreserved ? 'yes' : 'no'}`)
      .join(', '),
  );
}

/** Returns the resident memory, in megabytes, of the process `rootId` and all its descendants. */
function measureProcessTreeMemory(rootId: number): number {
  const processes = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const sumKibibytes = (processId: number): number =>
    processes.reduce(
      (sum, [id = 0, parentId, rss = 0]) =>
        sum + (id === processId ? rss : parentId === processId ? sumKibibytes(id) : 0),
      0,
    );
  return (sumKibibytes(rootId) * 1024) / 1e6;
}

/** Returns a cold build's duration, the peak memory of all its processes and the first lesson's gzipped size. */
async function measureBuildCost(site: Site) {
  for (const directory of site.cacheDirectories) rmSync(directory, { recursive: true, force: true });
  const startMs = performance.now();
  const build = promisify(execFile)(process.execPath, [BIN_PATH, 'build'], { cwd: site.root });
  let peakMegabytes = 0;
  using _sampler = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, measureProcessTreeMemory(build.child.pid ?? NaN));
  }, 200);
  await build;
  const pageBytes = gzipSync(
    readFileSync(join(site.outputDirectory, site.getLessonPath(1), 'index.html')),
  ).length;
  return {
    ms: performance.now() - startMs,
    MB: peakMegabytes,
    pageBytes,
  };
}

export async function benchmarkScaling() {
  const site = createTurnByTurnSite('scale');
  const measureWithTurnCount = (count: number) => {
    const turns = Array.from({ length: count - 1 }, (_, index) => ({
      say: `Turn ${index}`,
      calls: [{ read: 'auth/login.py' }],
    }));
    writeLessons(site, 1);
    writeTextFile(
      join(site.root, 'runs/login-fix.yaml'),
      serializeRunFile({
        title: 'Long',
        workspace: 'login',
        prompt: 'Go',
        turns: [...turns, { say: 'Done' }],
      }),
    );
    return measureBuildCost(site);
  };
  const measureWithLessonCount = (count: number) => (writeLessons(site, count), measureBuildCost(site));
  const smallCourse = await measureWithLessonCount(LESSON_COUNT / 10);
  const largeCourse = await measureWithLessonCount(LESSON_COUNT);
  const [shortRun, longRun] = [await measureWithTurnCount(1000), await measureWithTurnCount(10_000)];
  for (const unit of ['ms', 'MB'] as const) {
    printComparison('Ten times the lessons', unit, ['200', '20'], [largeCourse[unit], smallCourse[unit]], 12);
    printComparison('Ten times the turns', unit, ['10,000', '1,000'], [longRun[unit], shortRun[unit]], 12);
  }
  printComparison(
    "A page's weight by the course's size",
    'bytes',
    ['200', '20'],
    [largeCourse.pageBytes, smallCourse.pageBytes],
    1.01,
  );
}
