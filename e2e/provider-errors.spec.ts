import { clickButton, expectNoText, expectText, getGroup, openStepper, seekToEnd, test } from './harness.ts';

test('steering during a backoff opens the retry and meets the goal', async ({ page }) => {
  const run = await openStepper(page, 'provider-errors', 'An overloaded provider', '#run=overloaded&step=4');
  await expectText(run, 'Pi waits 2 s before retry 1 of 3.');
  await expectNoText(run, 'Failure.');
  await clickButton(run, 'Use 30 seconds.');
  await clickButton(run, /^Steer/);
  await expectText(getGroup(run, 'Steering queue'), 'in turn 3');
  await seekToEnd(run);
  await expectText(run.getByRole('list', { name: 'Goals' }), 'Met');
});
