import { readFileSync } from 'node:fs';
import { createStdioServer, type ServerConfig } from './mcp-stdio.ts';
import { loadTools } from './mcp-tools.ts';
import { SetupError } from './settings.ts';
import type { Terminal } from './terminal.ts';

const isStringArray = (value: unknown) =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

function readConfig(path: string) {
  try {
    const { mcpServers } = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (!mcpServers) throw new Error('It has no "mcpServers" object.');
    const entries = Object.entries<ServerConfig>(mcpServers);
    for (const [name, { command, args = [], tools = [] }] of entries)
      if (typeof command !== 'string' || !isStringArray(args) || !isStringArray(tools))
        throw new Error(
          `"${name}" needs a "command" string, and "args" and "tools" must be lists of strings.`,
        );
    return entries;
  } catch (error) {
    throw new SetupError(`MCP_CONFIG: cannot use ${path}. ${(error as Error).message}`);
  }
}

/** Starts the servers in the file at `path`, if there is one. Disposing of the result stops them. */
export async function connectServers(path: string | undefined, terminal: Terminal) {
  const servers = (path ? readConfig(path) : []).map(([name, config]) =>
    createStdioServer(name, config, () => terminal.signal),
  );
  const tools = await loadTools(servers, (text) => terminal.printLine(`[${text}]`));
  const schemas = Object.values(tools).map(({ schema }) => schema);
  const tokenCount = Math.floor(JSON.stringify(schemas).length / 4);
  if (path) terminal.printLine(`MCP tools: ${schemas.length} (about ${tokenCount} tokens in each request)`);
  return { tools, [Symbol.dispose]: () => servers.forEach((server) => server.close()) };
}
