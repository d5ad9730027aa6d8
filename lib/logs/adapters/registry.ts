import {
  claudeCodeSubagentFormat,
  codexSubagentFormat,
  geminiSubagentFormat,
  openCodeSubagentFormat,
} from '../subagents/formats.ts';
import type { LogAdapter } from './adapter.ts';
import { claudeCodeAdapter } from './claude-code.ts';
import { codexAdapter } from './codex.ts';
import { geminiAdapter } from './gemini.ts';
import { openCodeAdapter } from './opencode.ts';
import { piAdapter } from './pi.ts';

export const LOG_ADAPTERS: readonly LogAdapter[] = [
  piAdapter,
  { ...claudeCodeAdapter, subagentFormat: claudeCodeSubagentFormat },
  { ...codexAdapter, subagentFormat: codexSubagentFormat },
  { ...geminiAdapter, subagentFormat: geminiSubagentFormat },
  { ...openCodeAdapter, subagentFormat: openCodeSubagentFormat },
];
