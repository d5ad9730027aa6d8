// A model of each kind of widget: the actions that a learner can take, and what the page must show afterwards.
import { readEditorText, RUNTIME_WAIT_OPTIONS } from '../exercise-harness.ts';
import { clickButton, expect, getButton, getGroup, getStepCounter, seekToEnd } from '../harness.ts';
import { LOOPS } from '../level-solutions.ts';

function modelStepper(lesson, id, { hasGate = false } = {}) {
  const locate = (page) => page.locator(`#${id}`);
  const getEditor = (page) => locate(page).getByRole('textbox', { name: 'Message to Pi' });
  const readAttempts = async (page) =>
    (
      await locate(page).getByRole('table', { name: 'Outcomes' }).getByRole('rowheader').allTextContents()
    ).filter((label) => /^\d+\./.test(label));
  const state = { draft: '', attempts: [], metGoalCount: 0, position: undefined };
  const countMetGoals = (page) =>
    locate(page)
      .getByText(/^Met( earlier)?$/)
      .count();

  /** Runs `action`, and records what the learner then sees. */
  const observe = (action) => async (page, random) => {
    await action(page, random);
    const attempts = await readAttempts(page);
    expect(attempts).toEqual(expect.arrayContaining(state.attempts));
    Object.assign(state, {
      attempts,
      draft: await getEditor(page).inputValue(),
      metGoalCount: await countMetGoals(page),
    });
  };
  const move = (action) =>
    observe(async (page, random) => {
      const previousCounter = await getStepCounter(locate(page)).textContent();
      await action(page, random);
      const counter = await getStepCounter(locate(page)).textContent();
      state.position = counter === previousCounter ? undefined : counter;
    });
  const pressKey = (key) => (page) => getEditor(page).press(key);
  const sendMessage = (key) => async (page, random) => {
    await getEditor(page).fill(random.createWord());
    await getEditor(page).press(key);
  };
  const clickEvenIfDisabled = (name) => (page) => getButton(locate(page), name).dispatchEvent('click');
  const selectGate = (page, random) =>
    locate(page)
      .getByRole('radio', { name: random.pick(['No gate', 'Ask every time', 'Rule']) })
      .check();

  return {
    lesson,
    name: id,
    forgetPosition: () => (state.position = undefined),
    actions: {
      async step(page, random) {
        for (let count = random.pick([1, 2, 4]); count > 0; count--)
          await move(pressKey('PageDown'))(page, random);
      },
      stepBack: move(pressKey('PageUp')),
      finish: move((page) => seekToEnd(locate(page))),
      steerAndFinish: move(async (page, random) => {
        await sendMessage('Enter')(page, random);
        await seekToEnd(locate(page));
      }),
      followUp: move(sendMessage('Alt+Enter')),
      takeBack: move(pressKey('Alt+ArrowUp')),
      abort: move(pressKey('Escape')),
      retry: move(clickEvenIfDisabled('Try another moment')),
      type: observe((page, random) => getEditor(page).pressSequentially(random.createWord())),
      ...(hasGate && { selectGate: move(selectGate) }),
    },
    async expectState(page, { isFreshLoad }) {
      await expect(getEditor(page)).toHaveValue(state.draft);
      await expect.poll(() => readAttempts(page)).toEqual(expect.arrayContaining(state.attempts));
      await expect.poll(() => countMetGoals(page)).toBeGreaterThanOrEqual(state.metGoalCount);
      if (isFreshLoad && state.position)
        await expect(getStepCounter(locate(page))).toHaveText(state.position);
    },
  };
}

function modelTextField(lesson, name, locate) {
  let text;
  return {
    lesson,
    name,
    actions: {
      async type(page, random) {
        await locate(page).pressSequentially(random.createWord());
        text = await locate(page).inputValue();
      },
    },
    expectState: async (page) => text && expect(locate(page)).toHaveValue(text),
  };
}

function modelQuestion() {
  const locate = (page) => getGroup(page, /What does the model see/);
  const state = { choiceIndex: undefined, verdict: '' };
  async function chooseAnswer(page, random) {
    // A correct answer in an older export outranks a later wrong one, so a correct answer is left alone.
    if (state.verdict === 'Right.') return;
    const choiceIndex = random.pick([0, 1, 2].filter((index) => index !== state.choiceIndex));
    await locate(page).getByRole('radio').nth(choiceIndex).check();
    Object.assign(state, { choiceIndex, verdict: '' });
  }
  return {
    lesson: 'stop-and-gate',
    name: 'question',
    actions: {
      choose: chooseAnswer,
      async answer(page, random) {
        await chooseAnswer(page, random);
        if (state.verdict) return;
        await clickButton(locate(page), 'Check');
        state.verdict = await locate(page).getByRole('status').textContent();
      },
    },
    async expectState(page) {
      await expect(locate(page).getByRole('status')).toHaveText(state.verdict);
      if (state.choiceIndex !== undefined)
        await expect(locate(page).getByRole('radio').nth(state.choiceIndex)).toBeChecked();
    },
  };
}

function modelLevel() {
  const locate = (page) => getGroup(page, /^Level 1/);
  const getEditor = (page) => locate(page).getByRole('textbox', { name: 'Your loop' });
  const state = { code: undefined, passedCodes: [] };
  /** CodeMirror renders only the lines near the viewport. */
  async function readCode(page) {
    await getEditor(page).evaluate(async (element) => {
      element.scrollIntoView({ block: 'center' });
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    return readEditorText(getEditor(page));
  }
  async function writeLoop(page, random) {
    await locate(page).getByRole('radio', { name: 'TypeScript' }).check();
    state.code = `// ${random.createWord()}\n${LOOPS.TypeScript}`;
    await getEditor(page).press('Control+a');
    await page.keyboard.insertText(state.code);
  }
  return {
    lesson: 'write-the-loop',
    name: 'level',
    actions: {
      async type(page, random) {
        if (!state.code) await writeLoop(page, random);
        const word = random.createWord();
        await getEditor(page).press('Control+End');
        await page.keyboard.type(word);
        state.code += word;
      },
      async undo(page) {
        if (!state.code) return;
        await getEditor(page).press('Control+z');
        state.code = await readCode(page);
      },
      async grade(page, random) {
        await writeLoop(page, random);
        await clickButton(locate(page), 'Run the scenarios');
        await expect(locate(page).getByText('Passed', { exact: true }).first()).toBeVisible(
          RUNTIME_WAIT_OPTIONS,
        );
        state.passedCodes.push(state.code);
      },
    },
    async expectState(page) {
      if (!state.code) return;
      await expect.poll(() => readCode(page)).toBe(state.code);
      const versions = await locate(page).locator('.version pre').allTextContents();
      expect([state.code, ...versions]).toEqual(expect.arrayContaining(state.passedCodes));
    },
  };
}

function modelExercise() {
  const locate = (page) => getGroup(page, 'The wrong wait').first();
  const getCommand = (page) => locate(page).getByLabel('Command');
  const state = { words: [], draft: undefined };
  async function openComposer(page) {
    const startButton = getButton(locate(page), /Start the exercise|Load the tools/);
    if (await startButton.isVisible()) await startButton.click();
    await locate(page).getByRole('radio', { name: 'bash', exact: true }).check(RUNTIME_WAIT_OPTIONS);
  }
  async function runCommand(page, command, word) {
    await openComposer(page);
    await getCommand(page).fill(command);
    await page.keyboard.press('Enter');
    state.words.push(word);
    await expect(locate(page).getByRole('form', { name: `turn ${state.words.length + 1}` })).toBeVisible(
      RUNTIME_WAIT_OPTIONS,
    );
    await expect(getButton(locate(page), /^Stop/)).toBeHidden();
    state.draft = '';
  }
  return {
    lesson: 'be-the-model',
    name: 'exercise',
    actions: {
      run: (page, random, word = random.createWord()) => runCommand(page, `echo ${word} >> notes`, word),
      writeLargeFile: (page, random, word = random.createWord()) =>
        runCommand(page, `node -p "'${word}'.repeat(30000)" > large`, word),
      async type(page, random) {
        await openComposer(page);
        await getCommand(page).pressSequentially(random.createWord());
        state.draft = await getCommand(page).inputValue();
      },
    },
    async expectState(page) {
      await expect(locate(page)).toContainText(new RegExp(state.words.join('[^]*')));
      if (state.draft === undefined) return;
      await openComposer(page);
      await expect(getCommand(page)).toHaveValue(state.draft);
    },
  };
}

export const createWidgetModels = () => [
  modelStepper('steering', 'feeds-steer'),
  modelStepper('stop-and-gate', 'clean-up', { hasGate: true }),
  modelStepper('prompt-injection', 'injection-gate', { hasGate: true }),
  modelQuestion(),
  modelTextField('stop-and-gate', 'gate lab', (page) => page.locator('.gate-lab').getByRole('textbox')),
  modelTextField('loop-or-workflow', 'written answer', (page) =>
    getGroup(page, /Answer, then compare/).getByRole('textbox'),
  ),
  modelLevel(),
  modelExercise(),
];
