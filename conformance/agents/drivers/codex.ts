import { asObject } from '#lib/logs/entry.ts';
import { JsonProcess } from '../json-process.ts';
import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, type Agent } from './agent.ts';

export const PATCH = `*** Begin Patch\n*** Update File: ${EDIT.path}\n@@\n-${EDIT.oldText}\n+${EDIT.newText}\n*** End Patch`;

export const createCodexConfig = (origin: string, model: string) => ({
  '.codex/config.toml': [
    `model = "${model}"`,
    'model_provider = "scripted"',
    'sandbox_mode = "danger-full-access"',
    'allow_login_shell = false',
    'check_for_update_on_startup = false',
    'analytics.enabled = false',
    'feedback.enabled = false',
    'otel.metrics_exporter = "none"',
    'features.plugins = false',
    `model_providers.scripted = { name = "scripted", base_url = "${origin}/v1", wire_api = "responses", env_key = "SCRIPTED_KEY" }`,
  ].join('\n'),
});

export const CODEX: Agent = {
  packageName: '@openai/codex',
  executablePath: '.bin/codex',
  createConfigFiles: (origin) => createCodexConfig(origin, 'scripted'),
  createEnvironment: () => ({ SCRIPTED_KEY: API_KEY }),
  createArguments: (prompt, isResumed) => [
    'exec',
    '--skip-git-repo-check',
    ...(isResumed ? ['resume', '--last'] : []),
    prompt,
  ],
  async openSession(spawnAgent) {
    const child = new JsonProcess(spawnAgent(['app-server']));
    let requestId = 0;
    const sendRequest = (method: string, params: object) =>
      child.sendMessage({ id: ++requestId, method, params });
    async function callMethod(method: string, params: object) {
      sendRequest(method, params);
      const { result, error } = await child.waitForMessage(({ id }) => id === requestId);
      if (error) throw new Error(`${method} failed: ${JSON.stringify(error)}`);
      return asObject(result);
    }
    await callMethod('initialize', { clientInfo: { name: 'recorder', version: '1' } });
    const threadId = asObject((await callMethod('thread/start', {})).thread).id;
    let turnId: unknown;
    const createInput = (text: string) => ({ threadId, input: [{ type: 'text', text }] });
    async function runTurn(method: string, params: object) {
      turnId = asObject((await callMethod(method, params)).turn).id;
      await child.waitForMessage((message) => message.method === 'turn/completed');
    }
    return {
      sendPrompt: (text) => runTurn('turn/start', createInput(text)),
      queueMessage: (text) => sendRequest('turn/steer', { ...createInput(text), expectedTurnId: turnId }),
      compact: () => runTurn('thread/compact/start', { threadId }),
      rewind: () => callMethod('thread/revert', { threadId, beforeTurnId: turnId }),
      close: () => child.close(),
    };
  },
  createCalls: ({ isInterrupted, queuedMessage }, lastResult) => ({
    check: ['exec_command', { cmd: CHECK_COMMAND }],
    slowCheck: [
      'exec_command',
      { cmd: SLOW_CHECK_COMMAND, yield_time_ms: isInterrupted || queuedMessage ? 30_000 : 250 },
    ],
    read: ['exec_command', { cmd: `cat ${EDIT.path}` }],
    edit: ['exec_command', { cmd: `apply_patch <<'EOF'\n${PATCH}\nEOF` }],
    delegate: ['multi_agent_v1.spawn_agent', { message: SUBAGENT.prompt }],
    awaitSubagent: ['multi_agent_v1.wait_agent', { targets: [/"agent_id":"(.+?)"/.exec(lastResult)?.[1]] }],
    poll: [
      'write_stdin',
      { session_id: Number(/session ID (\d+)/.exec(lastResult)?.[1]), chars: '', yield_time_ms: 30_000 },
    ],
  }),
  logSource: '.codex/sessions/**/*.jsonl',
};
