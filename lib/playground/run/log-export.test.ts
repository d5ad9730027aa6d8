import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory } from '#compiler/course/fixtures/courses.ts';
import { PACKAGE_ROOT } from '#compiler/fs/directories.ts';
import { loadBranch } from '../../logs/load-branch.ts';
import { readLog } from '../../logs/read.ts';
import { createResponse, EDIT_CALL, READ_CALL, startSession } from './fixtures/session.ts';
import { serializeSessionLog } from './log-export.ts';

async function createSessionLog() {
  const { session, log, sendResponse } = startSession();
  session.enqueueMessage('steer', 'Keep it short');
  await sendResponse({ ...createResponse('Reading', READ_CALL), thinking: 'Read first' });
  session.enqueueMessage('followUp', 'Check it');
  await sendResponse(createResponse('', EDIT_CALL));
  await sendResponse(createResponse('Fixed'));
  await sendResponse(createResponse('', ['bash', { command: 'cat greeting.py' }]));
  await sendResponse(createResponse('Checked'));
  return log;
}

const summarizeMessages = ({ messages }) =>
  messages.map(({ role, text, message, response }) => [
    role,
    text,
    message?.via,
    response?.thinking || undefined,
  ]);

test('the log reader finds the same messages, queues and usage', async () => {
  const log = await createSessionLog();
  const parsedLog = await readLog(new Blob([serializeSessionLog(log)]));
  const { playback, usage } = await loadBranch(parsedLog, 0, '', () => {});
  expect(summarizeMessages(playback.trace)).toEqual(summarizeMessages(log.trace));
  expect(usage).toEqual({ inputTokens: 500, outputTokens: 50 });
});

test('import turns the log into a run that a lesson can show', { timeout: 60_000 }, async () => {
  const directory = createTempDirectory({});
  const runCli = (...args) =>
    execFileSync(process.execPath, [join(PACKAGE_ROOT, 'cli/bin.mjs'), ...args], {
      cwd: directory,
      encoding: 'utf8',
    });
  runCli('init');
  writeFileSync(join(directory, 'playground.jsonl'), serializeSessionLog(await createSessionLog()));
  runCli('import', 'playground.jsonl', '--name', 'mine');
  writeFileSync(join(directory, 'lessons/9-mine.mdx'), '# A real run\n\n<Stepper run="mine" />\n');
  runCli('check');
  expect(readFileSync(join(directory, 'runs/mine.yaml'), 'utf8')).toMatch(
    /steer: Keep it short[^]+followUp: Check it[^]+say: Checked/,
  );
});
