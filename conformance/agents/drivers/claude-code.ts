import type { Json } from '#lib/logs/entry.ts';
import { JsonProcess } from '../json-process.ts';
import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, PLATFORM, type Agent } from './agent.ts';

const OPTIONS = [
  '--model=claude-sonnet-4-5',
  '--permission-mode=acceptEdits',
  '--allowedTools=Bash,Read,Edit',
];
const STREAM_OPTIONS = ['--print', '--verbose', '--input-format=stream-json', '--output-format=stream-json'];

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
    ...OPTIONS,
    ...(isResumed ? ['--continue'] : []),
  ],
  async openSession(spawnAgent) {
    const startProcess = (...args: string[]) =>
      new JsonProcess(spawnAgent([...STREAM_OPTIONS, ...OPTIONS, ...args]));
    let child = startProcess();
    /** The last assistant message of each run. */
    const answers: Json[] = [];
    const queueMessage = (content: string) =>
      child.sendMessage({ type: 'user', message: { role: 'user', content } });
    async function sendPrompt(text: string) {
      queueMessage(text);
      const runIndex = answers.length;
      await child.waitForMessage((message) => {
        if (message.type === 'assistant') answers[runIndex] = message;
        return message.type === 'result';
      });
    }
    return {
      sendPrompt,
      queueMessage,
      compact: () => sendPrompt('/compact'),
      async rewind() {
        await child.close();
        const { session_id: sessionId, uuid } = answers.at(-2)!;
        child = startProcess(`--resume=${String(sessionId)}`, `--resume-session-at=${String(uuid)}`);
      },
      close: () => child.close(),
    };
  },
  createCalls: ({ isInterrupted, queuedMessage }) => ({
    check: ['Bash', { command: CHECK_COMMAND }],
    slowCheck: ['Bash', { command: SLOW_CHECK_COMMAND, run_in_background: !isInterrupted && !queuedMessage }],
    read: ['Read', { file_path: EDIT.path }],
    edit: ['Edit', { file_path: EDIT.path, old_string: EDIT.oldText, new_string: EDIT.newText }],
    delegate: ['Agent', { description: 'Test', prompt: SUBAGENT.prompt, run_in_background: false }],
    poll: ['Bash', { command: 'sleep 1; sleep 7' }],
  }),
  logSource: '.claude/projects/*/*.jsonl',
  getSubagentLogSource: () => '.claude/projects/*/*/subagents/*',
};
