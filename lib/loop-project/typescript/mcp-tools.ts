import type { McpResult, McpServer, McpTool, Tools } from './types.ts';

const METADATA = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
  'io.modelcontextprotocol/clientInfo': { name: 'my-agent', version: '1.0.0' },
};

async function sendRequest(server: McpServer, method: string, params: object) {
  const response = await server.request(method, { ...params, _meta: METADATA });
  if (response.error) throw new Error(response.error.message);
  const { resultType = 'complete' } = response.result;
  if (resultType !== 'complete')
    throw new Error(`This client does not support the resultType ${resultType}.`);
  return response.result;
}

async function listTools(server: McpServer) {
  const tools: McpTool[] = [];
  let params = {};
  while (true) {
    const page: McpResult = await sendRequest(server, 'tools/list', params);
    tools.push(...page.tools);
    if (typeof page.nextCursor !== 'string') return tools;
    params = { cursor: page.nextCursor };
  }
}

async function callTool(server: McpServer, name: string, args: object) {
  const result = await sendRequest(server, 'tools/call', { name, arguments: args });
  const texts = result.content.map((item) => (item.type === 'text' ? item.text : `[${item.type} omitted]`));
  const text = texts.join('\n') || JSON.stringify(result.structuredContent ?? '(no output)');
  if (result.isError) throw new Error(text);
  return text;
}

function createUniqueName(server: McpServer, tool: McpTool, tools: Tools) {
  const baseName = `mcp__${server.name}__${tool.name}`.replace(/[^\w-]/g, '_').slice(0, 58);
  let name = baseName;
  for (let suffix = 2; name in tools; suffix++) name = `${baseName}_${suffix}`;
  return name;
}

/** Returns the allowed tools of every server that responds, by the name that the model uses. */
export async function loadTools(servers: McpServer[], warn: (text: string) => void) {
  const tools: Tools = {};
  for (const server of servers) {
    const definitions = await listTools(server).catch((error: Error) => {
      warn(`The MCP server ${server.name} is unavailable: ${error.message}`);
      return [];
    });
    for (const tool of definitions) {
      if (server.allowedTools && !server.allowedTools.includes(tool.name)) continue;
      const name = createUniqueName(server, tool, tools);
      const definition = { name, description: tool.description, parameters: tool.inputSchema };
      tools[name] = {
        schema: { type: 'function', function: definition },
        run: (args) => callTool(server, tool.name, args),
      };
    }
  }
  return tools;
}
