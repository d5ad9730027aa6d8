import { once } from 'node:events';
import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, PLATFORM, type Agent } from './agent.ts';

const SESSION_ID = 'ses_scripted';
/** The network namespace is private, so the port is free. */
const SERVER_PORT = 4096;

export const OPENCODE: Agent = {
  packageName: '@opencode/cli',
  executablePath: `@opencode/cli-${PLATFORM}/bin/opencode`,
  createConfigFiles: (origin) => ({
    '.config/opencode/opencode.json': JSON.stringify({
      autoupdate: false,
      share: 'disabled',
      provider: {
        scripted: {
          npm: '@ai-sdk/anthropic',
          options: { baseURL: `${origin}/v1`, apiKey: API_KEY },
          models: { scripted: {} },
        },
      },
    }),
  }),
  createEnvironment: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_PASSWORD: API_KEY,
  }),
  createArguments: (prompt) => [
    'run',
    '--standalone',
    '--model=scripted/scripted',
    `--session=${SESSION_ID}`,
    ...prompt.split(' '),
  ],
  async openSession(spawnAgent) {
    const child = spawnAgent(['serve', '--hostname=127.0.0.1', `--port=${SERVER_PORT}`]);
    const exit = once(child, 'exit');
    await Promise.race([once(child.stdout, 'data'), exit]);
    async function postJson(path: string, body = {}) {
      const response = await fetch(`http://127.0.0.1:${SERVER_PORT}/api/${path}`, {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          authorization: `Basic ${btoa(`opencode:${API_KEY}`)}`,
        },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`POST ${path} returned ${response.status}: ${text}`);
      return text && JSON.parse(text).data;
    }
    const sessionPath = `session/${SESSION_ID}`;
    const waitUntilIdle = () => postJson(`experimental/${sessionPath}/wait`);
    await postJson('session', { id: SESSION_ID, model: { providerID: 'scripted', id: 'scripted' } });
    let messageID: string;
    return {
      async sendPrompt(text) {
        messageID = (await postJson(`${sessionPath}/prompt`, { text })).id;
        await waitUntilIdle();
      },
      queueMessage: (text) => postJson(`${sessionPath}/prompt`, { text, delivery: 'steer' }),
      compact: () => postJson(`${sessionPath}/compact`).then(waitUntilIdle),
      async rewind() {
        await postJson(`${sessionPath}/revert/stage`, { messageID });
        await postJson(`${sessionPath}/revert/commit`);
      },
      close() {
        child.kill();
        return exit;
      },
    };
  },
  createCalls: () => ({
    check: ['shell', { command: CHECK_COMMAND }],
    slowCheck: ['shell', { command: SLOW_CHECK_COMMAND }],
    delegate: ['subagent', { agent: 'general', description: 'Test', prompt: SUBAGENT.prompt }],
    read: ['read', { path: EDIT.path }],
    edit: ['edit', { path: EDIT.path, oldString: EDIT.oldText, newString: EDIT.newText }],
  }),
  logSource: ['session', 'export', '--standalone', SESSION_ID],
  getSubagentLogSource: (log) => ['session', 'export', '--standalone', /ses_(?!scripted)\w+/.exec(log)![0]],
  logExtension: 'json',
};
