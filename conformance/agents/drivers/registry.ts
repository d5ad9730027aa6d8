import type { Agent } from './agent.ts';
import { CLAUDE_CODE } from './claude-code.ts';
import { CODEX } from './codex.ts';
import { OPENCODE } from './opencode.ts';
import { PI } from './pi.ts';

export const AGENTS: Record<string, Agent> = {
  codex: CODEX,
  'claude-code': CLAUDE_CODE,
  pi: PI,
  opencode: OPENCODE,
};
