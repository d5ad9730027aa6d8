import { join } from 'node:path';
import { getText, type Api } from './apis/api.ts';
import { createClient } from './client.ts';
import { parseProviderError } from './errors.ts';
import { runAgent } from './loop.ts';
import { SessionLog } from './session-log.ts';
import type { Settings } from './settings.ts';
import { addSubagentTool } from './subagent.ts';
import type { Terminal } from './terminal.ts';
import type { Session, Tools } from './types.ts';

const MAX_DEPTH = 1;

/** A log marks a tool call as failed unless it has a record of the execution. */
function recordDelegations(tools: Tools, log: SessionLog): Tools {
  const { subagent } = tools;
  if (!subagent) return tools;
  const runAndRecord = async (args: object) => {
    const startTime = Date.now();
    const text = await subagent.run(args);
    log.recordExecution('subagent', args, { isError: false, durationMs: Date.now() - startTime });
    return text;
  };
  return { ...tools, subagent: { schema: subagent.schema, run: runAndRecord } };
}

/** Adds the subagent tool. A subagent runs the same loop on the same gated `tools`, and has a log of its own. */
export function enableDelegation(
  tools: Tools,
  session: Session,
  api: Api,
  settings: Settings,
  terminal: Terminal,
  mainLog: SessionLog,
) {
  async function runLoop(childTools: Tools, prompt: string, child: Session) {
    const log = new SessionLog(join(import.meta.dirname, 'subagent-logs'), settings);
    mainLog.subagentLogs.add(log);
    terminal.printLine(`[Subagent started. Log: ${log.path}]`);
    try {
      const result = await runAgent(
        createClient(api, terminal, log),
        recordDelegations(childTools, log),
        prompt,
        child,
      );
      const lastReply = child.messages.findLast(({ role }) => role === 'assistant');
      const defaults = { text: lastReply ? getText(lastReply) : null, reason: 'done' };
      return { ...defaults, ...(typeof result === 'string' ? { text: result } : Object(result)) };
    } catch (error) {
      if (!parseProviderError(error)) throw error;
      return { text: null, reason: terminal.signal.aborted ? 'aborted' : 'error' };
    } finally {
      mainLog.subagentLogs.delete(log);
      log.recordTranscript(child.messages);
      terminal.printLine('[Subagent ended]');
    }
  }
  return recordDelegations(addSubagentTool(tools, session, runLoop, MAX_DEPTH), mainLog);
}
