import { operations, schemas, type Args } from './operations.ts';
import type { SessionLog } from './session-log.ts';
import type { Settings } from './settings.ts';
import type { Terminal } from './terminal.ts';
import type { Tools } from './types.ts';

const READ_ONLY_TOOLS = new Set(['read']);

async function runMcpTool(tool: Tools[string], args: object) {
  try {
    return { text: await tool.run(args), isError: false };
  } catch (error) {
    return { text: `Error: ${error instanceof Error ? error.message : error}`, isError: true };
  }
}

/** Returns the loop's tools, which ask before any change even if the loop has no gate, and `session.confirm`. */
export function createGatedTools(
  terminal: Terminal,
  log: SessionLog,
  { redactSecrets }: Settings,
  mcpTools: Tools = {},
) {
  /** The tool calls that the loop's own gate has had approved, so that a tool does not ask again. */
  const approvedCalls: string[] = [];

  async function confirm(name: string, args: object) {
    const isApproved = await terminal.askApproval(name, args);
    if (isApproved) approvedCalls.push(JSON.stringify([name, args]));
    return isApproved;
  }

  async function runTool(name: string, args: object) {
    const index = approvedCalls.indexOf(JSON.stringify([name, args]));
    if (index >= 0) approvedCalls.splice(index, 1);
    const isApproved = index >= 0 || READ_ONLY_TOOLS.has(name) || (await terminal.askApproval(name, args));
    if (terminal.signal.aborted) return 'The user aborted the run, so this tool call was not run.';
    if (!isApproved) return 'The user denied this tool call.';
    const startTime = Date.now();
    try {
      const { text, isError = false } = await (mcpTools[name]
        ? runMcpTool(mcpTools[name], args)
        : operations[name]!(args as Args, terminal.signal));
      log.recordExecution(name, args, { isError, durationMs: Date.now() - startTime });
      const redactedText = redactSecrets(text);
      terminal.printToolResult(redactedText);
      return redactedText;
    } catch (error) {
      terminal.printToolResult(String(error));
      throw error;
    }
  }

  const toolSchemas = [
    ...schemas.map((schema) => [schema.function.name, schema as Tools[string]['schema']] as const),
    ...Object.entries(mcpTools).map(([name, { schema }]) => [name, schema] as const),
  ];
  const tools = Object.fromEntries(
    toolSchemas.map(([name, schema]) => [
      name,
      { schema, isReadOnly: READ_ONLY_TOOLS.has(name), run: (args: object) => runTool(name, args) },
    ]),
  );
  return { tools, confirm, clearApprovals: () => void approvedCalls.splice(0) };
}
