import { findAxeViolations } from './accessibility-harness.ts';
import {
  clickButton,
  expect,
  getButton,
  getGroup,
  getTab,
  getViewPanel,
  seekToEnd,
  test,
  uploadFile,
  visitPage,
} from './harness.ts';

async function openRequestView(page, lesson, runName, step) {
  await visitPage(page, `lessons/${lesson}/#run=${runName}&step=${step}&view=request`);
  const stepper = page.locator(`.stepper#${runName}`);
  await expect(getGroup(stepper, 'Request')).toBeVisible();
  return stepper;
}

/** Expands everything in a request or response, and parses the displayed JSON. */
async function readJson(stepper, name) {
  const group = getGroup(stepper, name);
  const collapsed = group
    .getByRole('button', { expanded: false })
    .and(group.locator('[aria-expanded]'))
    .or(getButton(group, /sent before/));
  while (await collapsed.count()) await collapsed.first().dispatchEvent('click');
  return JSON.parse((await group.locator('.json-line').allTextContents()).join('\n'));
}

const LOG_MESSAGES = [
  { role: 'user', content: 'Read <b>a</b>.' },
  {
    role: 'assistant',
    content: [{ type: 'toolCall', id: 'x', name: 'read', arguments: { path: 'a' } }],
    stopReason: 'toolUse',
  },
  {
    role: 'toolResult',
    toolCallId: 'x',
    toolName: 'read',
    content: [{ type: 'text', text: 'No such file' }],
    isError: true,
  },
  { role: 'assistant', content: [], stopReason: 'error', errorMessage: 'Overloaded' },
];

test('the last request contains every tool call of the trace, each followed by its result', async ({
  page,
}) => {
  const stepper = await openRequestView(page, 'feeds-fix', 'feeds-fix', 1);
  await seekToEnd(stepper);
  const { messages, tools } = await readJson(stepper, 'Request');
  expect((await readJson(stepper, 'Response')).stop_reason).toBe('end_turn');
  expect(tools.map(({ name }) => name)).toEqual(['read', 'bash', 'edit', 'write']);
  const blocks = messages.flatMap(({ content }) => content);
  const calls = blocks.filter(({ type }) => type === 'tool_use');
  expect(blocks.filter(({ type }) => type === 'tool_result').map((block) => block.tool_use_id)).toEqual(
    calls.map(({ id }) => id),
  );
  await getTab(stepper, 'Table').click();
  await expect(getViewPanel(stepper).locator('.calls tbody tr')).toContainText(
    calls.map(({ input }) => (input.path ?? input.command).slice(0, 20)),
  );
  await expect(getViewPanel(stepper).locator('.calls tbody tr')).toHaveCount(calls.length);
});

test('the OpenAI format survives a change of view', async ({ page }) => {
  const stepper = await openRequestView(page, 'the-loop', 'tour-request', 2);
  await stepper.getByText('OpenAI Chat', { exact: true }).click();
  await getTab(stepper, 'Transcript').click();
  await getTab(stepper, 'Request').click();
  await expect(stepper).toContainText("stand-in for Pi's system prompt");
  expect((await readJson(stepper, 'Request')).messages.map(({ role }) => role)).toEqual(['system', 'user']);
  expect((await readJson(stepper, 'Response')).choices[0].finish_reason).toBe('tool_calls');
});

test('the Responses format links a call item and its output item', async ({ page }) => {
  const stepper = await openRequestView(page, 'the-loop', 'tour', 3);
  await stepper.getByText('OpenAI Responses', { exact: true }).click();
  await expect(stepper).toContainText('POST /v1/responses');
  await clickButton(stepper, 'Previous model call');
  await clickButton(stepper, 'call_1_1: go to the result');
  await expect(getButton(stepper, 'call_1_1: go to the tool call')).toBeFocused();
});

test('a tool call and its result link to each other', async ({ page }) => {
  const stepper = await openRequestView(page, 'the-loop', 'tour', 3);
  await clickButton(stepper, 'Previous model call');
  await clickButton(stepper, 'toolu_1_1: go to the result');
  await expect(stepper.locator('.request-bar')).toContainText('Model call 2');
  await expect(getButton(stepper, 'toolu_1_1: go to the tool call')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(getButton(stepper, 'toolu_1_1: go to the result')).toBeFocused();
});

test('a step scrolls its first new message into view on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 664 });
  const stepper = await openRequestView(page, 'the-loop', 'tour', 2);
  await clickButton(stepper, 'Next');
  await expect(stepper.locator('[data-new]')).toHaveCount(2);
  const [bar, message, panel] = await Promise.all(
    ['.request-bar', '[data-new]', '.panel'].map((selector) =>
      stepper.locator(selector).first().boundingBox(),
    ),
  );
  expect(message.y).toBeGreaterThanOrEqual(bar.y + bar.height);
  expect(message.y).toBeLessThan(panel.y + panel.height / 2);
});

test('a log shows its messages and its failure, and no system prompt or tools', async ({ page }) => {
  const entries = LOG_MESSAGES.map((message, index) => ({
    type: 'message',
    id: `${index}`,
    parentId: index ? `${index - 1}` : null,
    message,
  }));
  await visitPage(page, 'replay/');
  await uploadFile(
    page.getByLabel('Choose a log'),
    'log.jsonl',
    [{ type: 'session', version: 3, id: 'session' }, ...entries]
      .map((entry) => JSON.stringify(entry))
      .join('\n'),
  );
  await getTab(page, 'Request').click();
  await seekToEnd(page);
  await expect(getGroup(page, 'Response')).toContainText(
    'The request failed, so there is no complete response. Overloaded',
  );
  const request = await readJson(page, 'Request');
  expect(Object.keys(request)).toEqual(['model', 'max_tokens', 'messages']);
  expect(request.messages).toMatchObject([
    { content: 'Read <b>a</b>.' },
    { content: [{ name: 'read', input: { path: 'a' } }] },
    { content: [{ is_error: true, content: 'No such file' }] },
  ]);
});

for (const colorScheme of ['light', 'dark'])
  test(`the Request view has no axe violations in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openRequestView(page, 'the-loop', 'tour', 3);
    expect(await findAxeViolations(page, '.request-view')).toEqual([]);
  });
