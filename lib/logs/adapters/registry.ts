import type { LogAdapter } from './adapter.ts';
import { claudeCodeAdapter } from './claude-code.ts';
import { codexAdapter } from './codex.ts';
import { geminiAdapter } from './gemini.ts';
import { openCodeAdapter } from './opencode.ts';
import { piAdapter } from './pi.ts';

export const LOG_ADAPTERS: readonly LogAdapter[] = [
  piAdapter,
  claudeCodeAdapter,
  codexAdapter,
  geminiAdapter,
  openCodeAdapter,
];
