import { DiagnosticCollector } from '#compiler/diagnostics/diagnostics.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { CourseResources } from '#compiler/resources/course-resources.ts';
import { readLevel } from '#compiler/resources/levels/read.ts';
import { browser } from './browser.ts';
import { buildAndServeBundledCourse } from './first-response.ts';

const ROUND_COUNT = 5;

/** Times the grading of the last level's example solution, which runs every scenario, with the runtime loaded. */
export async function benchmarkLevels() {
  const page = await browser.newPage();
  await page.goto(`${await buildAndServeBundledCourse()}/lessons/real-model/`, { waitUntil: 'networkidle' });
  const { solution, scenarios } = loadLastLevel();
  for (const [label, code] of [
    ['Python', solution.python],
    ['TypeScript', solution.javascript],
  ] as const) {
    await page.getByRole('radio', { name: label }).check();
    await page.getByRole('textbox', { name: 'Your loop' }).press('Control+a');
    await page.keyboard.insertText(code);
    const durationsMs: number[] = [];
    // The first round loads the runtime.
    for (let round = 0; round <= ROUND_COUNT; round++) {
      const button = page.getByRole('button', { name: 'Run the scenarios' });
      const durationMs = await button.evaluate(async (element: HTMLElement) => {
        const [label, startMs] = [element.textContent, performance.now()];
        element.click();
        do await new Promise(requestAnimationFrame);
        while (element.textContent !== label);
        return performance.now() - startMs;
      });
      await page.getByText('Level passed').waitFor();
      if (round > 0) durationsMs.push(durationMs);
    }
    console.log(
      `Grading ${scenarios.length} scenarios in ${label}: ${Math.round(Math.max(...durationsMs))} ms at most, of a target of 1000 ms`,
    );
  }
  await page.close();
}

function loadLastLevel() {
  const resources = new CourseResources(
    new CourseDirectory(BUNDLED_COURSE_DIRECTORY),
    new DiagnosticCollector(),
  );
  const level = readLevel(resources, 'context-window')?.level;
  if (!level) throw new Error('The level "context-window" is missing or invalid.');
  return level;
}
