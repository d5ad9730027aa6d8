import { clickButton, expect, getGroup, visitPage } from './harness.ts';

export const readEditorText = async (editor) =>
  (await editor.locator('.cm-line').allTextContents()).join('\n');

export const RUNTIME_WAIT_OPTIONS = { timeout: 60_000 };

/** Python takes seconds to start, so a test that does not depend on the language uses "The wrong wait" (TypeScript). */
export async function startExercise(page, title, lessonUrl = 'lessons/be-the-model/') {
  await visitPage(page, lessonUrl);
  const container = getGroup(page, title).first();
  await clickButton(container, /Start the exercise|Load the tools/);
  await expect(container.getByRole('form')).toBeVisible(RUNTIME_WAIT_OPTIONS);
  const selectAction = (name) => container.getByRole('radio', { name, exact: true }).check();
  async function submitTurn() {
    const turnNumber = Number(/\d+/.exec(await container.getByRole('form').getAttribute('aria-label')));
    await clickButton(container, /^Run (the|\d) tool call/);
    await expect(container.getByRole('form', { name: `turn ${turnNumber + 1}` })).toBeVisible(
      RUNTIME_WAIT_OPTIONS,
    );
  }
  return {
    container,
    submitTurn,
    async fillReadCall(path) {
      await selectAction('read');
      await container.getByLabel('Path').fill(path);
    },
    async fillEditCall(path, searchText, replacement) {
      await selectAction('edit');
      await container.getByLabel('Path').fill(path);
      const editor = container.getByRole('textbox', { name: 'File contents' });
      await editor.waitFor();
      await editor.fill((await readEditorText(editor)).replace(searchText, replacement));
    },
    async runBashCommand(command, waitsForResult = true) {
      await selectAction('bash');
      await container.getByLabel('Command').fill(command);
      await (waitsForResult ? submitTurn() : page.keyboard.press('Enter'));
    },
    async submitAnswer(expectedVerdict) {
      await selectAction('Closing answer');
      await container.getByLabel('Your message to the user').fill('Fixed.');
      await clickButton(container, 'Send the answer');
      await expect(container.getByText(expectedVerdict)).toBeVisible(RUNTIME_WAIT_OPTIONS);
    },
  };
}
