import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, PLATFORM, type Agent } from './agent.ts';

export const CLAUDE_CODE: Agent = {
  packageName: '@anthropic-ai/claude-code',
  executablePath: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  createConfigFiles: () => ({}),
  createEnvironment: (origin) => ({
    ANTHROPIC_BASE_URL: origin,
    ANTHROPIC_API_KEY: API_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_AUTOUPDATER: '1',
  }),
  createArguments: (prompt, isResumed) => [
    '--print',
    prompt,
    '--model=claude-sonnet-4-5',
    '--permission-mode=acceptEdits',
    '--allowedTools=Bash,Read,Edit',
    ...(isResumed ? ['--continue'] : []),
  ],
  createCalls: ({ isInterrupted }) => ({
    check: ['Bash', { command: CHECK_COMMAND }],
    slowCheck: ['Bash', { command: SLOW_CHECK_COMMAND, run_in_background: !isInterrupted }],
    read: ['Read', { file_path: EDIT.path }],
    edit: ['Edit', { file_path: EDIT.path, old_string: EDIT.oldText, new_string: EDIT.newText }],
    delegate: ['Agent', { description: 'Test', prompt: SUBAGENT.prompt, run_in_background: false }],
    poll: ['Bash', { command: 'sleep 1; sleep 7' }],
  }),
  logSource: '.claude/projects/*/*.jsonl',
  getSubagentLogSource: () => '.claude/projects/*/*/subagents/*',
};
