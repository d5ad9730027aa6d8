import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, type Agent } from './agent.ts';
import { findGeminiFormat } from './gemini-format.ts';

export const GEMINI: Agent = {
  packageName: '@google/gemini-cli',
  executablePath: '.bin/gemini',
  findFormat: findGeminiFormat,
  createConfigFiles: () => ({
    '.gemini/settings.json': JSON.stringify({
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
    }),
  }),
  createEnvironment: (origin) => ({
    GEMINI_API_KEY: API_KEY,
    GOOGLE_GEMINI_BASE_URL: origin,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    // Otherwise the CLI runs in a child process, which does not receive SIGINT.
    GEMINI_CLI_NO_RELAUNCH: 'true',
  }),
  createArguments: (prompt, isResumed) => [
    ...['--model', 'scripted', '--approval-mode', 'yolo'],
    ...(isResumed ? ['--resume', 'latest'] : []),
    ...['--prompt', prompt],
  ],
  createCalls: ({ text, isInterrupted }, lastResult) => ({
    check: ['run_shell_command', { command: CHECK_COMMAND }],
    slowCheck: ['run_shell_command', { command: SLOW_CHECK_COMMAND, is_background: !isInterrupted }],
    read: ['read_file', { file_path: EDIT.path }],
    edit: [
      'replace',
      {
        file_path: EDIT.path,
        instruction: 'Raise the limit.',
        old_string: EDIT.oldText,
        new_string: EDIT.newText,
      },
    ],
    poll: ['read_background_output', { pid: Number(/PID: (\d+)/.exec(lastResult)?.[1]), delay_ms: 6000 }],
    listProcesses: ['list_background_processes', {}],
    delegate: ['invoke_agent', { agent_name: 'generalist', prompt: SUBAGENT.prompt }],
    completeTask: ['complete_task', { result: { response: text } }],
  }),
  getSubagentLogSource: () => '.gemini/tmp/*/chats/*/*.jsonl',
  logSource: '.gemini/tmp/*/chats/*.jsonl',
};
