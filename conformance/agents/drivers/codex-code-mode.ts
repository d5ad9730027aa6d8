import { SUBAGENT, type Action } from '../scenarios.ts';
import type { Agent } from './agent.ts';
import { CODEX, createCodexConfig, PATCH } from './codex.ts';

export const CODEX_CODE_MODE: Agent = {
  ...CODEX,
  // Codex's model catalogue gives this model `exec` in place of the command and patch tools.
  createConfigFiles: (origin) => createCodexConfig(origin, 'gpt-6.2-sol'),
  createCalls(step, lastResult) {
    const directCalls = CODEX.createCalls(step, lastResult.replace('"session_id":', 'session ID '));
    function formatCall(action: Action) {
      const [tool, args] = action === 'edit' ? ['apply_patch', PATCH] : directCalls[action]!;
      return `await tools.${tool}(${JSON.stringify(args)})`;
    }
    const actions = ['check', 'slowCheck', 'read', 'edit', 'poll'] as const;
    // This script prints no exit code, so only the log's events have the outcomes.
    const statements = step.scriptCalls?.map(({ action }) =>
      action === 'edit' ? `${formatCall(action)};` : `text((${formatCall(action)}).output);`,
    );
    return {
      ...Object.fromEntries(
        actions.map((action) => [action, ['exec', { input: `text(${formatCall(action)});` }]]),
      ),
      script: ['exec', { input: statements?.join('\n') ?? '' }],
      // A queued message makes `exec` return while its script is still running.
      awaitScript: ['wait', { cell_id: /cell ID (\S+)/.exec(lastResult)?.[1] ?? '', yield_time_ms: 30_000 }],
      delegate: [
        'collaboration.spawn_agent',
        { task_name: 'test', message: SUBAGENT.prompt, fork_turns: 'none' },
      ],
      awaitSubagent: ['collaboration.wait_agent', { timeout_ms: 30_000 }],
    };
  },
};
