import { quoteValue, ScenarioFailure } from '../failure.ts';
import { createAsyncFunction, createObject, HostError } from './part.ts';

export interface ToolDefinition {
  name: string;
  description?: string;
  inputSchema: object;
}

type Params = { _meta?: Record<string, unknown>; cursor?: unknown; name?: unknown; arguments?: unknown };

interface ServerOptions {
  name: string;
  pages: ToolDefinition[][];
  allowedTools?: string[];
  /** Returns the `result` or the `error` member of the response to `tools/call`. */
  callTool?(query: string): object;
  hasExited?: boolean;
}

const PROTOCOL_VERSION = '2026-07-28';
export const EXIT_MESSAGE = 'The server exited before it responded.';

export const createTextResult = (text: string, fields?: object) => ({
  result: { resultType: 'complete', content: [{ type: 'text', text }], ...fields },
});

/** Returns a server of revision 2026-07-28. A request that violates the protocol fails the test. */
export function createMcpServer({ name, pages, allowedTools, callTool, hasExited }: ServerOptions) {
  // The empty string is a valid cursor.
  const cursors = [undefined, `${name}:7`, '', `${name}:3`].slice(0, pages.length);
  let requestCount = 0;

  function handleRequest(method: string, { _meta, cursor, name: toolName, arguments: args }: Params) {
    if (hasExited) throw new HostError(EXIT_MESSAGE);
    if (!['server/discover', 'tools/list', 'tools/call'].includes(method))
      throw new ScenarioFailure('mcp.unknownMethod', { method: quoteValue(method) });
    const version = _meta?.['io.modelcontextprotocol/protocolVersion'];
    const capabilities = _meta?.['io.modelcontextprotocol/clientCapabilities'];
    if (version !== PROTOCOL_VERSION || capabilities?.constructor !== Object)
      throw new ScenarioFailure('mcp.noMetadata', { method });
    const fields = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
    if (method === 'server/discover')
      return { result: { ...fields, supportedVersions: [PROTOCOL_VERSION], capabilities: { tools: {} } } };
    if (method === 'tools/list') {
      const index = cursors.indexOf(cursor as string | undefined);
      if (index < 0 || requestCount > 50)
        throw new ScenarioFailure('mcp.wrongCursor', { cursor: quoteValue(cursor) });
      return { result: { ...fields, tools: pages[index], nextCursor: cursors[index + 1] } };
    }
    if (!pages.flat().some((definition) => definition.name === toolName))
      throw new ScenarioFailure('mcp.unknownTool', { server: name, name: quoteValue(toolName) });
    const { query } = Object(args);
    return callTool?.(query) ?? createTextResult(`${name}/${toolName}(${query})`);
  }

  const request = createAsyncFunction((method: string, params?: Params) => ({
    jsonrpc: '2.0',
    id: ++requestCount,
    ...handleRequest(method, params ?? {}),
  }));
  return createObject({ name, allowedTools: allowedTools ?? null, request });
}
