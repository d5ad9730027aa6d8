import { join } from 'node:path';
import { getText, type Api } from './apis/api.ts';
import { createClient } from './client.ts';
import { runAgent } from './loop.ts';
import { SessionLog } from './session-log.ts';
import type { Settings } from './settings.ts';
import { addSubagentTool } from './subagent.ts';
import type { Terminal } from './terminal.ts';
import type { Session, Tools } from './types.ts';

const MAX_DEPTH = 1;

/** Adds the subagent tool. A subagent runs the same loop on the same gated `tools`, and has a log of its own. */
export function enableDelegation(tools: Tools, session: Session, api: Api, settings: Settings, terminal: Terminal) {
  async function runLoop(childTools: Tools, prompt: string, child: Session) {
    const log = new SessionLog(join(import.meta.dirname, 'subagent-logs'), settings);
    terminal.printLine(`[Subagent started. Log: ${log.path}]`);
    try {
      const result = await runAgent(createClient(api, terminal, log), childTools, prompt, child);
      const lastReply = child.messages.findLast(({ role }) => role === 'assistant');
      const defaults = { text: lastReply ? getText(lastReply) : null, reason: 'done' };
      return { ...defaults, ...(typeof result === 'string' ? { text: result } : Object(result)) };
    } finally {
      log.recordTranscript(child.messages);
      terminal.printLine('[Subagent ended]');
    }
  }
  return addSubagentTool(tools, session, runLoop, MAX_DEPTH);
}
