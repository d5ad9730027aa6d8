import { CHECK_COMMAND, EDIT, SLOW_CHECK_COMMAND, type Action, type Step } from './scenarios.ts';

type Call = [tool: string, args: Record<string, string | number | boolean | object>];

export interface Agent {
  packageName: string;
  /** Relative to `node_modules`. */
  executablePath: string;
  /** The files to create, relative to the temporary home. */
  createConfigFiles: (origin: string) => Record<string, string>;
  createEnvironment: (origin: string) => Record<string, string>;
  createArguments: (prompt: string, isResumed: boolean) => string[];
  /** `lastResult` is the text of the latest tool result. An agent without `poll` has no background commands. */
  createCalls: (step: Step, lastResult: string) => Partial<Record<Action, Call>>;
  /** A glob relative to the temporary home, or the arguments with which the agent prints its log. */
  logSource: string | string[];
  /** The default is `jsonl`. */
  logExtension?: string;
}

const API_KEY = 'made-up-key';
const SESSION_ID = 'ses_scripted';
const PLATFORM = `linux-${process.arch}`;
const PATCH = `*** Begin Patch\n*** Update File: ${EDIT.path}\n@@\n-${EDIT.oldText}\n+${EDIT.newText}\n*** End Patch`;

export const AGENTS: Record<string, Agent> = {
  codex: {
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
      poll: [
        'write_stdin',
        { session_id: Number(/session ID (\d+)/.exec(lastResult)?.[1]), chars: '', yield_time_ms: 30_000 },
      ],
    }),
    logSource: '.codex/sessions/**/*.jsonl',
  },
  'claude-code': {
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
      poll: ['Bash', { command: 'sleep 1; sleep 7' }],
    }),
    logSource: '.claude/projects/*/*.jsonl',
  },
  pi: {
    packageName: '@earendil-works/pi-coding-agent',
    executablePath: '.bin/pi',
    createConfigFiles: (baseUrl) => ({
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
      read: ['read', { path: EDIT.path }],
      edit: ['edit', { path: EDIT.path, edits: [{ oldText: EDIT.oldText, newText: EDIT.newText }] }],
    }),
    logSource: '.pi/agent/sessions/*/*.jsonl',
  },
  opencode: {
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
      read: ['read', { path: EDIT.path }],
      edit: ['edit', { path: EDIT.path, oldString: EDIT.oldText, newString: EDIT.newText }],
    }),
    logSource: ['session', 'export', '--standalone', SESSION_ID],
    logExtension: 'json',
  },
};
