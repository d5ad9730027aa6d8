import { join } from 'node:path';
import {
  getExpectedUsage,
  listLogs,
  readTruth,
  RECORDINGS_DIRECTORY,
} from '../conformance/agents/recordings.ts';
import { expect, test, visitPage } from './harness.ts';

test('each recording of a real agent opens with its scripted turns and tokens', async ({ page }) => {
  test.slow();
  await visitPage(page, 'replay/');
  const summary = page.getByRole('region', { name: 'Summary' });
  for (const name of listLogs(RECORDINGS_DIRECTORY))
    await test.step(name, async () => {
      const path = join(RECORDINGS_DIRECTORY, name);
      const { inputTokens, outputTokens } = getExpectedUsage(name);
      await page.getByLabel('Choose a log').setInputFiles(path);
      await expect(
        summary.getByText(`${inputTokens.toLocaleString('en-US')} tokens sent`, { exact: true }),
      ).toBeVisible();
      await expect(summary.getByText(`${outputTokens} tokens written`, { exact: true })).toBeVisible();
      await expect(summary.getByRole('heading', { level: 2 })).toHaveText(
        new RegExp(`^${readTruth(path).responses.length} turns,`),
      );
    });
});
