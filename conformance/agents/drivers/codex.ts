import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, SUBAGENT } from '../scenarios.ts';
import { API_KEY, type Agent } from './agent.ts';

export const PATCH = `*** Begin Patch\n*** Update File: ${EDIT.path}\n@@\n-${EDIT.oldText}\n+${EDIT.newText}\n*** End Patch`;

export const CODEX: Agent = {
  packageName: '@openai/codex',
  executablePath: '.bin/codex',
  createConfigFiles: (origin) => ({
    '.codex/config.toml': [
      'model = "scripted"',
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
  }),
  createEnvironment: () => ({ SCRIPTED_KEY: API_KEY }),
  createArguments: (prompt, isResumed) => [
    'exec',
    '--skip-git-repo-check',
    ...(isResumed ? ['resume', '--last'] : []),
    prompt,
  ],
  createCalls: ({ isInterrupted }, lastResult) => ({
    check: ['exec_command', { cmd: CHECK_COMMAND }],
    slowCheck: ['exec_command', { cmd: SLOW_CHECK_COMMAND, yield_time_ms: isInterrupted ? 30_000 : 250 }],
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
