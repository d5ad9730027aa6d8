import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, type Agent } from './agent.ts';

export const PI: Agent = {
  packageName: '@earendil-works/pi-coding-agent',
  executablePath: '.bin/pi',
  createConfigFiles: (baseUrl, packageDirectory) => ({
    // Pi has no subagent tool of its own. This example extension saves no session for the subagent.
    '.pi/agent/settings.json': JSON.stringify({
      extensions: [`${packageDirectory}/examples/extensions/subagent`],
    }),
    '.pi/agent/agents/tester.md': '---\nname: tester\ndescription: Runs tests.\n---\n',
    '.pi/agent/models.json': JSON.stringify({
      providers: {
        scripted: { api: 'anthropic-messages', baseUrl, apiKey: API_KEY, models: [{ id: 'scripted' }] },
      },
    }),
  }),
  createEnvironment: () => ({ PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' }),
  createArguments: (prompt, isResumed) => [
    ...['--provider', 'scripted', '--model', 'scripted', '--print'],
    ...(isResumed ? ['--continue'] : []),
    prompt,
  ],
  createCalls: () => ({
    check: ['bash', { command: CHECK_COMMAND }],
    slowCheck: ['bash', { command: SLOW_CHECK_COMMAND }],
    delegate: ['subagent', { agent: 'tester', task: SUBAGENT.prompt }],
    read: ['read', { path: EDIT.path }],
    edit: ['edit', { path: EDIT.path, edits: [{ oldText: EDIT.oldText, newText: EDIT.newText }] }],
  }),
  logSource: '.pi/agent/sessions/*/*.jsonl',
};
