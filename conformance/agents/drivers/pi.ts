import { JsonProcess } from '../json-process.ts';
import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, type Agent } from './agent.ts';

const MODEL_OPTIONS = ['--provider', 'scripted', '--model', 'scripted'];
/** The RPC mode has no command for `/tree`. */
const REWIND_EXTENSION = `export default (pi) => pi.registerCommand('rewind', {
  handler: (_, context) =>
    context.navigateTree(context.sessionManager.getBranch().findLast(({ message }) => message?.role === 'user').id),
});`;

export const PI: Agent = {
  packageName: '@earendil-works/pi-coding-agent',
  executablePath: '.bin/pi',
  createConfigFiles: (baseUrl, packageDirectory) => ({
    // Pi has no subagent tool of its own. This example extension saves no session for the subagent.
    '.pi/agent/settings.json': JSON.stringify({
      extensions: [`${packageDirectory}/examples/extensions/subagent`],
      compaction: { keepRecentTokens: 1 },
    }),
    '.pi/agent/extensions/rewind.ts': REWIND_EXTENSION,
    '.pi/agent/agents/tester.md': '---\nname: tester\ndescription: Runs tests.\n---\n',
    '.pi/agent/models.json': JSON.stringify({
      providers: {
        scripted: { api: 'anthropic-messages', baseUrl, apiKey: API_KEY, models: [{ id: 'scripted' }] },
      },
    }),
  }),
  createEnvironment: () => ({ PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' }),
  createArguments: (prompt, isResumed) => [
    ...MODEL_OPTIONS,
    '--print',
    ...(isResumed ? ['--continue'] : []),
    prompt,
  ],
  async openSession(spawnAgent) {
    const child = new JsonProcess(spawnAgent([...MODEL_OPTIONS, '--mode', 'rpc']));
    async function runCommand(command: object) {
      child.sendMessage(command);
      const { error } = await child.waitForMessage(({ type }) => type === 'response');
      if (error) throw new Error(`${JSON.stringify(command)} failed: ${JSON.stringify(error)}`);
    }
    return {
      async sendPrompt(message) {
        await runCommand({ type: 'prompt', message });
        await child.waitForMessage(({ type }) => type === 'agent_settled');
      },
      queueMessage: (message) => child.sendMessage({ type: 'steer', message }),
      compact: () => runCommand({ type: 'compact' }),
      rewind: () => runCommand({ type: 'prompt', message: '/rewind' }),
      close: () => child.close(),
    };
  },
  createCalls: () => ({
    check: ['bash', { command: CHECK_COMMAND }],
    slowCheck: ['bash', { command: SLOW_CHECK_COMMAND }],
    delegate: ['subagent', { agent: 'tester', task: SUBAGENT.prompt }],
    read: ['read', { path: EDIT.path }],
    edit: ['edit', { path: EDIT.path, edits: [{ oldText: EDIT.oldText, newText: EDIT.newText }] }],
  }),
  logSource: '.pi/agent/sessions/*/*.jsonl',
};
