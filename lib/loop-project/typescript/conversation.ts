import { join } from 'node:path';
import { inspect } from 'node:util';
import { getToolCalls, type Api } from './apis/api.ts';
import { createGatedTools } from './approval.ts';
import { createClient } from './client.ts';
import { enableDelegation } from './delegation.ts';
import { describeProviderError, parseProviderError } from './errors.ts';
import { runAgent } from './loop.ts';
import { connectServers } from './mcp-config.ts';
import { closeInterruptedRun, readSession } from './resume.ts';
import { SessionLog } from './session-log.ts';
import { repairTranscript } from './session-store.ts';
import { SetupError, type Settings } from './settings.ts';
import { escapeControlCharacters, type Terminal } from './terminal.ts';
import { createSystemPrompt } from './tools.ts';
import type { Message, Session } from './types.ts';

/** Prints one sentence for a provider's error or a setting, and a stack trace for a bug. */
export function reportError(error: unknown, settings?: Settings, api?: Api) {
  const providerError = parseProviderError(error);
  let text = error instanceof SetupError ? error.message : inspect(error);
  if (providerError && settings && api)
    text = describeProviderError(providerError, settings, api.sdk.baseURL);
  console.error(escapeControlCharacters(settings?.redactSecrets(text) ?? text));
  process.exitCode = 1;
}

/** A run that ends in mid-batch leaves tool calls without results, and a provider rejects such a transcript. */
function addMissingResults(messages: Message[]) {
  const index = messages.findLastIndex(({ role }) => role !== 'tool');
  if (index < 0) return;
  const answeredIds = messages.slice(index).map((message) => message.role === 'tool' && message.tool_call_id);
  for (const { id } of getToolCalls(messages[index]!))
    if (!answeredIds.includes(id))
      messages.push({
        role: 'tool',
        tool_call_id: id,
        content: 'The run ended before this tool call had a result.',
      });
}

/** Calls the loop once for each prompt, with one session, until the input ends. */
export async function runConversation(
  api: Api,
  settings: Settings,
  terminal: Terminal,
  contextWindow: number,
) {
  const args = process.argv.slice(2);
  const saved = args[0] === '--resume' ? readSession(args.splice(0, 2)[1]) : undefined;
  using mcp = await connectServers(process.env.MCP_CONFIG, terminal);
  const log = new SessionLog(join(import.meta.dirname, 'logs'), settings, saved);
  const client = createClient(api, terminal, log);
  const { tools, confirm, clearApprovals } = createGatedTools(terminal, log, settings, mcp.tools);
  const session: Session = {
    model: settings.model,
    messages: [{ role: 'system', content: settings.redactSecrets(await createSystemPrompt(process.cwd())) }],
    maxTurns: settings.maxTurns,
    contextWindow,
    takeSteering: () => terminal.steering.splice(0),
    takeFollowUps: () => terminal.followUps.splice(0),
    isAborted: () => terminal.signal.aborted,
    confirm,
  };
  terminal.printLine(
    `Model: ${settings.model} (${settings.api} API, context window of ${contextWindow} tokens)`,
  );
  terminal.printLine(`Log: ${log.path}`);
  if (saved?.messages.length) {
    session.messages = await repairTranscript(saved.messages, tools);
    log.recordTranscript(session.messages);
    closeInterruptedRun(session.messages);
  }
  let prompt = args.join(' ') || (await terminal.readPrompt('\nYou: '));
  while (prompt) {
    terminal.startRun();
    process.exitCode = 0;
    try {
      const allTools = enableDelegation(tools, session, api, settings, terminal, log);
      const result = await runAgent(client, allTools, prompt, session);
      const { reason = 'done' } = Object(result) as { reason?: string };
      if (reason !== 'done') terminal.printLine(`[Stopped: ${reason}]`);
    } catch (error) {
      if (terminal.signal.aborted && parseProviderError(error)) terminal.printLine('[Stopped: aborted]');
      else reportError(error, settings, api);
    }
    terminal.endLine();
    addMissingResults(session.messages);
    log.recordTranscript(session.messages);
    clearApprovals();
    terminal.endRun();
    prompt = await terminal.readPrompt('\nYou: ');
  }
}
