import type { Agent } from './agent.ts';
import { CODEX, PATCH } from './codex.ts';

/** Codex's model catalogue gives this model `exec` in place of the command and patch tools. */
const MODEL = 'gpt-6.2-sol';
const PATCH_STATEMENT = `text(await tools.apply_patch(${JSON.stringify(PATCH)}));`;

export const CODEX_CODE_MODE: Agent = {
  ...CODEX,
  // The scenarios that need a session do not depend on the tools, so only `CODEX` records them.
  openSession: undefined,
  createArguments: (...parameters) => [
    '--config',
    `model="${MODEL}"`,
    ...CODEX.createArguments(...parameters),
  ],
  createCalls(step, lastResult) {
    const calls = CODEX.createCalls(step, lastResult.replace('"session_id":', 'session ID '));
    return Object.fromEntries(
      Object.entries(calls).map(([action, [tool, args]]) => {
        const input =
          action === 'edit' ? PATCH_STATEMENT : `text(await tools.${tool}(${JSON.stringify(args)}));`;
        return [action, ['exec', { input }]];
      }),
    );
  },
};
