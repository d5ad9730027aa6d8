import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { openMobilePage, measureInputLatencies } from './browser.ts';
import { buildAndServeBundledCourse } from './first-response.ts';
import { computePercentile, printResult } from './report.ts';
import { BENCH_DIRECTORY } from './sites.ts';

const KEYSTROKES = [...'result'];

/** Returns the intervals between frames during the animations of three steps of the first stepper. */
async function measureAnimationFrames(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const intervalsMs: number[] = [];
    document.querySelector('.stepper')?.scrollIntoView();
    const button = document.querySelector<HTMLElement>('[data-go=next]');
    for (let step = 0; button?.checkVisibility() && step < 3; step++) {
      button.click();
      const startMs = await new Promise(requestAnimationFrame);
      for (let previousMs = startMs; previousMs - startMs < 700;) {
        const frameMs = await new Promise(requestAnimationFrame);
        intervalsMs.push(frameMs - previousMs);
        previousMs = frameMs;
      }
    }
    return intervalsMs;
  });
}

/** Starts the lesson's first exercise, if it has one, and returns the latencies of choosing tools and typing. */
async function measureExercise(page: Page): Promise<number[]> {
  const startButton = page.getByRole('button', { name: 'Start the exercise' }).first();
  if (!(await startButton.isVisible())) return [];
  await startButton.click();
  await page.locator('.exercise form').waitFor({ timeout: 120_000 });
  const latenciesMs = await measureInputLatencies(page, '.exercise form [type=radio]');
  await page.getByRole('radio', { name: 'bash', exact: true }).check();
  const commands = KEYSTROKES.map((_, index) => KEYSTROKES.slice(0, index + 1).join(''));
  return [
    ...latenciesMs,
    ...(await measureInputLatencies(page, '.exercise form input:not([type=radio])', commands)),
  ];
}

/** Measures the latency of each kind of control, and the animation's frames, in the bundled lessons of `slugs`, or in all. */
export async function benchmarkInteractions(slugs?: string[]) {
  const courseUrl = await buildAndServeBundledCourse();
  const bundledSlugs = readdirSync(join(BENCH_DIRECTORY, 'course/lessons'));
  const unknownSlug = slugs?.find((slug) => !bundledSlugs.includes(slug));
  if (unknownSlug)
    throw new Error(`--lessons has "${unknownSlug}". Expected one of: ${bundledSlugs.join(', ')}.`);
  for (const slug of slugs ?? bundledSlugs) {
    const { page } = await openMobilePage({});
    await page.goto(`${courseUrl}/lessons/${slug}/`, { waitUntil: 'networkidle' });
    const latenciesByType: Record<string, number[]> = {
      step: [],
      seek: [],
      view: [],
      toggle: [],
      slider: [],
      grow: [],
    };
    for (let round = 0; round < 3; round++) {
      for (const direction of ['next', 'next', 'next', 'back'])
        latenciesByType.step?.push(...(await measureInputLatencies(page, `[data-go=${direction}]`)));
      latenciesByType.seek?.push(...(await measureInputLatencies(page, '.scrubber', [1, 0.3])));
      latenciesByType.view?.push(
        ...(await measureInputLatencies(page, '[role=tab]:not(:first-child)')),
        ...(await measureInputLatencies(page, '[role=tab]:first-child')),
      );
      latenciesByType.toggle?.push(
        ...(await measureInputLatencies(
          page,
          ':is(.switches, .gate) [type=radio]:not(:checked), .guards input',
        )),
      );
      latenciesByType.slider?.push(...(await measureInputLatencies(page, '.slider input', [0.2, 0.6, 1])));
      for (let click = 0; click < 4; click++)
        latenciesByType.grow?.push(...(await measureInputLatencies(page, '.grow-controls > .primary')));
    }
    await measureInputLatencies(page, '[data-go=reset]');
    const frameIntervalsMs = await measureAnimationFrames(page);
    latenciesByType.exercise = await measureExercise(page);
    for (const level of await page.locator('.level').all()) await level.scrollIntoViewIfNeeded();
    await page.waitForLoadState('networkidle');
    latenciesByType.editor = await measureInputLatencies(page, '.level .cm-content', KEYSTROKES);
    await page.keyboard.press('Control+k');
    await page.waitForLoadState('networkidle');
    latenciesByType.search = await measureInputLatencies(page, '[type=search]', [
      's',
      'st',
      'ste',
      'stee',
      'steer',
    ]);
    const maxLatencyLabels = Object.entries(latenciesByType).flatMap(([type, latenciesMs]) =>
      latenciesMs.length > 0 ? `${type} ${Math.round(Math.max(...latenciesMs))}` : [],
    );
    const p95 = computePercentile(Object.values(latenciesByType).flat(), 0.95);
    printResult(
      `Interactions in ${slug}`,
      `95% within ${Math.round(p95)} ms, ${p95 < 50 ? 'meets' : 'MISSES'} 50 (worst: ${maxLatencyLabels.join(', ')})`,
    );
    if (frameIntervalsMs.length > 0)
      printResult(
        '',
        `95% of animation frames within ${Math.round(computePercentile(frameIntervalsMs, 0.95))} ms`,
      );
    await page.close();
  }
}
