// Runs both downloads through each API of a local server. See docs/download.md.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openLog } from '../../cli/open-log.ts';
import { createLogPlayback } from '#lib/logs/log-playback.ts';
import { getBranchEntries } from '#lib/logs/tree.ts';
import { APIS, createSettings, extractProject, LANGUAGES } from './project.ts';

const PROMPT = 'Read the file port.txt';
const FILE_CONTENT = '8417';

const [origin = '', model, ...apiNames] = process.argv.slice(2);
const hasUnknownApi = apiNames.some((name) => !APIS.some((api) => api === name));
if (!/^http:\/\/127\.0\.0\.1:\d+$/.test(origin) || !model || hasUnknownApi) {
  console.error(
    `Usage: npm run conformance:real-model -- http://127.0.0.1:<port> <model> [${APIS.join('] [')}]`,
  );
  process.exit(2);
}

for (const api of APIS.filter((name) => apiNames.length === 0 || apiNames.includes(name))) {
  for (const language of LANGUAGES) {
    const directory = mkdtempSync(join(tmpdir(), 'real-model-'));
    writeFileSync(join(directory, 'port.txt'), FILE_CONTENT);
    const project = extractProject(directory, language);
    const settings = {
      ...createSettings(api, origin, model),
      TEMPERATURE: '0',
      MAX_TURNS: '2',
      MAX_OUTPUT_TOKENS: '48',
    };
    const agent = project.startAgent(directory, settings, PROMPT);
    // With no input, every tool call that needs approval is denied.
    agent.child.stdin.end();
    const { stdout, stderr, exitCode } = await agent.result;
    const hasPassed = exitCode === 0 && (await hasToolRoundTrip(project.getLogPath()));
    console.log(`${hasPassed ? 'PASS' : 'FAIL'} ${language}, ${api}\n${stdout}${stderr}`);
    if (!hasPassed) process.exitCode = 1;
  }
}

/** Returns true if the log shows that the model read the file, and responded to the result. */
async function hasToolRoundTrip(logPath: string) {
  const log = await openLog(logPath);
  const { trace } = await createLogPlayback(getBranchEntries(log, log.branches[0]!), '');
  return trace.turns.length > 1 && trace.calls.some(({ result }) => result?.text === FILE_CONTENT);
}
