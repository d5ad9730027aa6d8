import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, PLATFORM, type Agent } from './agent.ts';

const SESSION_ID = 'ses_scripted';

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
  createEnvironment: () => ({ OPENCODE_DISABLE_AUTOUPDATE: '1', OPENCODE_DISABLE_MODELS_FETCH: '1' }),
  createArguments: (prompt) => [
    'run',
    '--standalone',
    '--model=scripted/scripted',
    `--session=${SESSION_ID}`,
    ...prompt.split(' '),
  ],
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
