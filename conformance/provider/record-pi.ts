// Runs Pi's CLI against the provider through each API. `main.ts` starts this in a network namespace.
import { deepStrictEqual, equal, ok } from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempDisposableSync, realpathSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { WIRE_FORMATS } from '#machines/provider/formats.ts';
import { ScriptedProvider } from '#machines/provider/scripted-provider.ts';
import type { HttpRequest } from '#machines/provider/types.ts';
import { createProviderServer } from '../../cli/servers/provider-server.ts';
import { PI_ANSWER, PI_FILES, PI_PROVIDER_OPTIONS, PI_RECORDING_URL, PI_SCRIPT } from './pi-scenario.ts';

const PI_PATH = join(
  import.meta.dirname,
  '../recorder/node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js',
);
const PI_APIS = {
  'openai-completions': WIRE_FORMATS.chatCompletions,
  'openai-responses': WIRE_FORMATS.responses,
  'anthropic-messages': WIRE_FORMATS.messages,
};

/** Removes Pi's system prompt and tool descriptions, and the values that differ between runs. */
function redactRequest(request: HttpRequest, workspace: string): HttpRequest {
  const json = JSON.stringify(request, (key, value) => {
    if (key === 'description' || key === 'prompt_cache_key' || key === 'instructions') return '(omitted)';
    if (key === 'system') return value.map((block: object) => ({ ...block, text: '(omitted)' }));
    return ['system', 'developer'].includes(value?.role) ? { ...value, content: '(omitted)' } : value;
  });
  return JSON.parse(json.replaceAll(workspace, '/work'));
}

async function recordApi(api: string, expectedPath: string) {
  using home = mkdtempDisposableSync(join(realpathSync(tmpdir()), 'pi-provider-'));
  const [workspace, agentDirectory] = [join(home.path, 'work'), join(home.path, 'agent')];
  const provider = new ScriptedProvider(PI_SCRIPT, PI_PROVIDER_OPTIONS);
  const exchanges: (HttpRequest & { status: number })[] = [];
  await using server = createProviderServer((request) => {
    const response = provider.handleRequest(request);
    exchanges.push({ ...redactRequest(request, workspace), status: response.status });
    return response;
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}${api.startsWith('openai') ? '/v1' : ''}`;

  for (const directory of [workspace, agentDirectory]) mkdirSync(directory);
  for (const [name, text] of Object.entries(PI_FILES)) writeFileSync(join(workspace, name), text);
  const writeConfig = (name: string, value: object) =>
    writeFileSync(join(agentDirectory, name), JSON.stringify(value));
  writeConfig('models.json', {
    providers: {
      scripted: { api, baseUrl, apiKey: 'unused', models: [{ id: 'scripted', reasoning: true }] },
    },
  });
  writeConfig('settings.json', { retry: { baseDelayMs: 10 } });
  const execution = promisify(execFile)(
    process.execPath,
    [
      PI_PATH,
      '--mode',
      'json',
      '--no-session',
      '--tools',
      'read',
      '--provider',
      'scripted',
      '--model',
      'scripted',
      'What do the files hold?',
    ],
    {
      cwd: workspace,
      timeout: 60_000,
      env: {
        HOME: home.path,
        PI_CODING_AGENT_DIR: agentDirectory,
        PI_OFFLINE: '1',
        PI_SKIP_VERSION_CHECK: '1',
      },
    },
  );
  execution.child.stdin?.end();
  const events = (await execution).stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const messages = events.filter(({ type }) => type === 'message_end').map(({ message }) => message);

  deepStrictEqual(
    exchanges.map(({ path, status }) => [path, status]),
    [200, 529, 0, 200, 200].map((status) => [expectedPath, status]),
  );
  const results = messages.filter(({ role }) => role === 'toolResult');
  deepStrictEqual(
    results.map(({ isError, content }) => isError || content[0].text),
    [...Object.values(PI_FILES), true],
  );
  const droppedMessage = messages.findLast(({ stopReason }) => stopReason === 'error');
  equal(droppedMessage.content.at(-1)?.type, 'toolCall', 'The stream must drop inside a tool call.');
  equal(messages.at(-1).content.at(-1).text, PI_ANSWER);
  ok(messages.at(-1).usage.cacheRead > 0, 'Pi must report a cache read in the last response.');
  console.log(`${api}: Pi completed the script in ${exchanges.length} requests.`);
  return exchanges;
}

const recording: Record<string, object[]> = {};
for (const [api, { path }] of Object.entries(PI_APIS)) recording[api] = await recordApi(api, path);
if (process.argv.includes('--record')) writeFileSync(PI_RECORDING_URL, `${JSON.stringify(recording)}\n`);
