export const mcpFailures = {
  'mcp.unknownMethod':
    'Your code sent the method {method}. Use tools/list and tools/call: revision 2026-07-28 has no initialize handshake.',
  'mcp.noMetadata':
    'Your {method} request lacks the required _meta fields. Every request states the protocol version, 2026-07-28, and the client’s capabilities.',
  'mcp.wrongCursor':
    'Your tools/list request has the cursor {cursor}. Omit cursor for the first page, and then pass each nextCursor unchanged.',
  'mcp.unknownTool':
    'The server {server} has no tool {name}. Send each tool call to its own server, under the name that the server listed.',
  'mcp.wrongShape':
    'The tool {name} needs a run function and a Chat Completions function schema, whose name is the tool’s key.',
  'mcp.invalidName':
    'A provider rejects the tool name {name}. Use at most 64 letters, digits, underscores and hyphens.',
  'mcp.builtInName': 'A server’s tool is named {name}, so it would replace the built-in tool. Add a prefix.',
  'mcp.missingTool': 'The server lists {name}, but none of your tools has its description.',
  'mcp.missingPage':
    'The tool {name} is missing. Request tools/list again while the result has a nextCursor.',
  'mcp.emptyCursor':
    'The tool {name} is missing. The cursor of its page is the empty string, which is valid: only an absent nextCursor ends the list.',
  'mcp.overwritten':
    'A tool named {name} is missing. Names can collide across servers, and after you replace characters or truncate, so check that each final name is unused.',
  'mcp.wrongParameters': 'The parameters in the schema of {name} must be the tool’s inputSchema.',
  'mcp.wrongOutput':
    'run returned {actual}, but the model needs a string that contains {expected}. Pass the arguments to the right server, and join every text item of the content.',
  'mcp.binaryData':
    'run returned an image’s base64 data as text, which costs tokens and tells the model nothing. Omit it.',
  'mcp.errorIgnored':
    'The tool call failed, but run returned {actual} as if it had succeeded. Throw if the response has an error, or its result has isError.',
  'mcp.incompleteResult':
    'The resultType was input_required, so the tool call has not completed, but run returned {actual}. Throw instead.',
  'mcp.errorTextLost':
    'run threw {error}, which lacks the server’s explanation, {expected}. The model needs it to recover.',
  'mcp.exitNotIsolated':
    'The server {name} exited, and the next server’s tools were not loaded. Catch the error for each server, and continue.',
  'mcp.noWarning':
    'The server {name} exited, and the user was not told. Call warn with a message that names it.',
  'mcp.retried':
    'The server exited during create_issue, and your code sent the tool call again. The first may have created the issue, so throw and let the model check.',
  'mcp.exitHidden':
    'The server exited during the tool call, but run returned {actual}. Let the error reach the loop.',
  'mcp.notFiltered':
    'Your code loaded {toolCount} tools, which add about {tokenCount} tokens to every request. The user allowed 2. An empty list allows none.',
  'mcp.extraFields':
    'Your {toolCount} schemas take about {tokenCount} tokens, because they include icons. Send only the name, the description and the parameters.',
};
