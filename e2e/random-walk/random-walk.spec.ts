// Takes seeded random actions across widgets, tabs and restarts. docs/progress.md says how to run a longer walk.
import * as fc from 'fast-check';
import {
  clickButton,
  expect,
  expectText,
  readDownload,
  test,
  uploadFile,
  visitPage,
  waitForHydration,
} from '../harness.ts';
import { createWidgetModels } from './widgets.ts';

const SEEDS = (process.env.WALK_SEEDS ?? '1,2').split(',').map(Number);
const ACTION_COUNT = Number(process.env.WALK_ACTIONS ?? 45);
const RESPONSE_TIMEOUT_MS = 20_000;

async function createRandom(seed) {
  const numbers = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: ACTION_COUNT * 20 });
  return {
    pick: (items) => items[numbers.pop() % items.length],
    createWord: () => `w${numbers.pop().toString(36)}`,
  };
}

const getLessonSlug = (page) => /lessons\/([^/]+)/.exec(page.url())?.[1];

for (const seed of SEEDS) {
  test(`walk ${seed} of ${ACTION_COUNT} actions leaves the page responsive and loses no work`, async ({
    restartBrowser,
  }) => {
    test.setTimeout(60_000 + ACTION_COUNT * 5000);
    const random = await createRandom(seed);
    const widgets = createWidgetModels();
    const exportedFiles = [];
    let page = await restartBrowser();
    let widget = random.pick(widgets);

    const forgetPositions = () => widgets.forEach(({ forgetPosition }) => forgetPosition?.());

    async function expectNothingLost(isFreshLoad = false) {
      await page.waitForFunction(() => new Promise(requestAnimationFrame), null, {
        timeout: RESPONSE_TIMEOUT_MS,
      });
      await expect(page.getByText(/can’t save your progress|is damaged/)).toBeHidden();
      for (const { lesson, expectState } of widgets)
        if (lesson === getLessonSlug(page)) await expectState(page, { isFreshLoad });
    }

    async function openLesson(slug) {
      await page.goto('about:blank');
      await visitPage(page, `lessons/${slug}/`);
      await expectNothingLost(true);
    }

    async function transferProgress({ resets }) {
      await visitPage(page, 'progress/');
      exportedFiles.push(await readDownload(page, () => clickButton(page, 'Export progress')));
      if (resets) {
        await clickButton(page, 'Reset progress');
        await clickButton(page, 'Erase it');
        await expectText(page.getByRole('main'), /0 of \d+\s+goals met/);
      } else forgetPositions();
      await uploadFile(
        page.getByLabel('Import progress'),
        'p.json',
        resets ? exportedFiles.at(-1) : random.pick(exportedFiles),
      );
      await expectText(page.getByRole('main'), /Added|Replaced \d|Kept|adds nothing/);
      await openLesson(widget.lesson);
    }

    const browserActions = {
      async reload() {
        await page.reload();
        await waitForHydration(page);
      },
      async leaveAndGoBack() {
        await visitPage(page, 'glossary/');
        await page.goBack();
        await waitForHydration(page);
      },
      async switchTab() {
        page =
          page
            .context()
            .pages()
            .find((other) => other !== page) ?? (await page.context().newPage());
        await page.bringToFront();
        if (getLessonSlug(page) !== widget.lesson) await openLesson(widget.lesson);
      },
      async closeTab() {
        const closedPage = page;
        page = await page.context().newPage();
        await closedPage.close();
        await openLesson(widget.lesson);
      },
      async restart() {
        page = await restartBrowser();
        await openLesson(widget.lesson);
      },
      importAnyExport: () => transferProgress({ resets: false }),
      resetAndImport: () => transferProgress({ resets: true }),
    };

    await openLesson(widget.lesson);
    for (let index = 0; index < ACTION_COUNT; index++) {
      if (index % 6 === 5) widget = random.pick(widgets);
      if (getLessonSlug(page) !== widget.lesson) await openLesson(widget.lesson);
      const actions = random.pick([widget.actions, widget.actions, browserActions]);
      const name = random.pick(Object.keys(actions));
      await test.step(`${index}: ${name} (${widget.name})`, async () => {
        await actions[name](page, random);
        await expectNothingLost();
      });
    }
    page = await restartBrowser();
    for (const slug of new Set(widgets.map(({ lesson }) => lesson))) await openLesson(slug);
  });
}
