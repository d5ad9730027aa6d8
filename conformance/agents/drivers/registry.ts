import type { Agent } from './agent.ts';
import { CLAUDE_CODE } from './claude-code.ts';
import { CODEX } from './codex.ts';
import { CODEX_CODE_MODE } from './codex-code-mode.ts';
import { GEMINI } from './gemini.ts';
import { OPENCODE } from './opencode.ts';
import { PI } from './pi.ts';

export const AGENTS: Record<string, Agent> = {
  codex: CODEX,
  'codex-code-mode': CODEX_CODE_MODE,
  'claude-code': CLAUDE_CODE,
  pi: PI,
  opencode: OPENCODE,
  gemini: GEMINI,
};
