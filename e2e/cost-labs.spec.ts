import { findAxeViolations } from './accessibility-harness.ts';
import { expect, getGroup, readTableRows, test, visitPage } from './harness.ts';

const parseNumber = (text) => Number(text.replace(/[$,]/g, ''));
const selectOption = (lab, name) => lab.getByRole('radio', { name, exact: true }).check();
test.use({ viewport: { width: 360, height: 740 } });

test("the caching lesson's instructions give the results that it describes", async ({ page }) => {
  await visitPage(page, 'lessons/caching/');
  const lab = getGroup(page, 'Prompt cache');
  const status = lab.getByRole('status');
  const turnSlider = lab.getByRole('slider', { name: 'Before turn' });
  async function readCostRatio() {
    const [uncachedCost, cachedCost] = (await status.innerText()).match(/\$[\d.]+/g).map(parseNumber);
    return cachedCost / uncachedCost;
  }
  expect(await readCostRatio()).toBeCloseTo(0.2, 1);

  for (const event of ['Switch model', 'Edit the system prompt', 'Idle']) {
    await selectOption(lab, event);
    await expect(status).toContainText(/\+\$0\.01\d from this event.*Turn 20 reads 0 tokens/);
  }
  await lab.getByRole('slider', { name: 'Minutes idle' }).fill('4');
  await expect(status).toContainText('$0.000 from this event');

  await selectOption(lab, 'Add a timestamp');
  await turnSlider.fill('2');
  await expect.poll(readCostRatio).toBeGreaterThan(1);

  await selectOption(lab, 'Compact');
  await expect(status).toContainText('nothing to compact');
  for (let turnNumber = 3; turnNumber <= 30; turnNumber++) {
    await turnSlider.fill(`${turnNumber}`);
    await expect(status).toContainText(new RegExp(`\\+\\$.*Turn ${turnNumber} reads`));
  }
  await turnSlider.fill('20');
  await expect(status).toContainText(/\+\$.*reads 1,325 tokens.*A further model call/);

  await lab.getByRole('spinbutton', { name: 'Cache write' }).fill('3');
  await lab.getByRole('spinbutton', { name: 'Cache read' }).fill('3');
  await expect.poll(readCostRatio).toBe(1);
  await lab.getByRole('spinbutton', { name: 'Cache read' }).fill('-1');
  await expect(lab.getByRole('alert')).toContainText('Enter a price from 0');
  expect(await readCostRatio()).toBe(1);
  expect(await findAxeViolations(page, 'main')).toEqual([]);
});

test("the subagents lesson's instructions give the results that it describes", async ({ page }) => {
  await visitPage(page, 'lessons/subagents/');
  const subagentLab = getGroup(page, 'Subagent');
  async function readSubagentChange(measure) {
    const rows = await readTableRows(subagentLab.getByRole('table'));
    const [, direct, delegated] = rows.find(([header]) => header.includes(measure));
    return parseNumber(delegated) - parseNumber(direct);
  }
  expect(await readSubagentChange('last request')).toBeLessThan(0);
  expect(await readSubagentChange('Input tokens')).toBeLessThan(0);
  expect(await readSubagentChange('Cost with a cache')).toBeGreaterThan(0);
  await subagentLab.getByRole('slider').fill('1');
  await expect.poll(() => readSubagentChange('Input tokens')).toBeGreaterThan(0);
  await subagentLab.getByText('Show the task and the report').click();
  await expect(subagentLab.getByRole('definition').last()).toContainText('stash/extract.py');

  const ruleLab = getGroup(page, 'Rule placement');
  for (const [placement, coverage] of [
    ['AGENTS.md', '30 of 30'],
    ['Skill, read', '19 of 31'],
    ['Skill, never read', 'in 0 of 30'],
    ['Message', '19 of 30'],
  ]) {
    await selectOption(ruleLab, placement);
    await expect(ruleLab.getByRole('status')).toContainText(coverage);
  }
  await ruleLab.getByRole('checkbox', { name: 'The summary repeats the rule' }).check();
  await expect(ruleLab.getByRole('status')).toContainText('30 of 30');
  expect(await findAxeViolations(page, 'main')).toEqual([]);
});
