import { loadCourse } from '#compiler/course/load-course.ts';
import { CourseDirectory } from '#compiler/fs/course-directory.ts';
import { BUNDLED_COURSE_DIRECTORY } from '#compiler/fs/directories.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '#lib/progress/level-code.ts';
import { browser } from './browser.ts';
import { buildAndServeBundledCourse } from './first-response.ts';

const ROUND_COUNT = 3;

/** Times the grading of each level's example solutions, with the runtime loaded. */
export async function benchmarkLevels() {
  const origin = await buildAndServeBundledCourse();
  const { levels, outline } = await loadCourse(new CourseDirectory(BUNDLED_COURSE_DIRECTORY));
  const lessons = outline.modules.flatMap((module) => module.lessons);
  const page = await browser.newPage();
  for (const { title, name, solution, scenarios } of levels) {
    const lesson = lessons.find(({ tasks }) => tasks.some(({ label }) => label === title));
    const url = `${origin}/lessons/${lesson?.slug}/`;
    if (page.url() !== url) await page.goto(url, { waitUntil: 'networkidle' });
    const level = page.getByRole('group', { name: title, exact: true });
    for (const language of LANGUAGES) {
      await level.getByRole('radio', { name: LANGUAGE_NAMES[language] }).check();
      await level.getByRole('textbox', { name: /^Your / }).press('Control+a');
      await page.keyboard.insertText(solution[language] ?? '');
      const durationsMs: number[] = [];
      // The first round loads the runtime.
      for (let round = 0; round <= ROUND_COUNT; round++) {
        const button = level.getByRole('button', { name: 'Run the scenarios' });
        const durationMs = await button.evaluate(async (element: HTMLElement) => {
          const [label, startMs] = [element.textContent, performance.now()];
          element.click();
          do await new Promise(requestAnimationFrame);
          while (element.textContent !== label);
          return performance.now() - startMs;
        });
        await level.getByText('Level passed').waitFor();
        if (round > 0) durationsMs.push(durationMs);
      }
      console.log(
        `Grading ${name} (${scenarios.length} scenarios) in ${LANGUAGE_NAMES[language]}: ${Math.round(Math.max(...durationsMs))} ms at most, of a target of 1000 ms`,
      );
    }
  }
  await page.close();
}
