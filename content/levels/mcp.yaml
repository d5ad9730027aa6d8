title: Use a server's tools
part: mcp
hints:
  - Write one function that sends a request. It adds `_meta`, throws if the response has an `error`, and returns the `result`.
  - Test whether `nextCursor` is present, not whether it is truthy.
  - Prefix the name, replace invalid characters and truncate it. Then add a number until it is unused.
  - Each `run` must keep its own server and original name. In Python, a lambda in a loop sees only the last values, so use `functools.partial`.
tests:
  listAndCall: A server lists tools and runs one
  pagination: The list has several pages
  nameCollisions: Tool names collide
  content: A result has several content items
  errors: A tool call fails
  serverExit: A server exits
  schemaCost: The user allows 2 tools out of 41
starter:
  python: |
    from types import SimpleNamespace

    METADATA = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    }


    def load_tools(servers, warn):
        """Returns {name: SimpleNamespace(schema=..., run=...)}.

        A server has name, allowed_tools and request(method, params).
        """
        return {}
  typescript: |
    const METADATA = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
    };

    /** Returns { [name]: { schema, run } }. A server has name, allowedTools and an async request(method, params). */
    export async function loadTools(servers, warn) {
      return {};
    }
otherSolutions:
  - language: python
    code: |
      import hashlib

      META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}

      class Tool:
          def __init__(self, server, definition):
              self._server, self._name = server, definition["name"]
              name = "mcp_" + hashlib.sha1(f"{server.name}/{self._name}".encode()).hexdigest()
              description = f"{self._name}: {definition.get('description')}"
              self.schema = dict(type="function", function=dict(name=name, description=description, parameters=definition["inputSchema"]))

          def run(self, args):
              match self._server.request("tools/call", dict(name=self._name, arguments=args, _meta=META)):
                  case {"result": {"content": content} as result} if not result.get("isError"):
                      return " ".join(item.get("text", "") for item in content)
                  case response:
                      raise ValueError(response)

      def iterate_tools(server, **params):
          page = server.request("tools/list", dict(params, _meta=META))["result"]
          yield from page["tools"]
          if "nextCursor" in page:
              yield from iterate_tools(server, cursor=page["nextCursor"])

      def load_tools(servers, warn):
          tools = []
          for server in servers:
              allowed = server.allowed_tools
              try:
                  tools += [Tool(server, item) for item in iterate_tools(server) if allowed is None or item["name"] in allowed]
              except Exception:
                  warn(server.name + " is unavailable")
          return {tool.schema["function"]["name"]: tool for tool in tools}
  - language: python
    code: |
      import re

      META = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}

      def load_tools(servers, warn):
          tools = {}

          def add_tool(server, tool):
              def run(args):
                  response = server.request("tools/call", {"name": tool["name"], "arguments": args, "_meta": META})
                  result = response.get("result", {})
                  if result.get("isError") or "content" not in result:
                      raise Exception(str(response))
                  return "".join(item["text"] for item in result["content"] if item["type"] == "text")

              name = re.sub(r"\W", "-", f"t{len(tools)}_{tool['name']}", flags=re.ASCII)[:64]
              function = {"name": name, "description": tool.get("description", name), "parameters": tool["inputSchema"]}
              tools[name] = {"run": run, "schema": {"type": "function", "function": function}}

          for server in servers:
              requests = [{}]
              try:
                  server.request("server/discover", {"_meta": META})
                  for params in requests:
                      page = server.request("tools/list", params | {"_meta": META})["result"]
                      if "nextCursor" in page:
                          requests.append({"cursor": page["nextCursor"]})
                      for tool in page["tools"]:
                          if server.allowed_tools is None or tool["name"] in server.allowed_tools:
                              add_tool(server, tool)
              except Exception as error:
                  warn(f"{server.name}: {error}")
          return tools
  - language: typescript
    code: |
      const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} };

      async function listTools(server, cursor) {
        const { result } = await server.request('tools/list', { cursor, _meta });
        const tools = result.tools.map((tool) => ({ server, ...tool }));
        return 'nextCursor' in result ? [...tools, ...(await listTools(server, result.nextCursor))] : tools;
      }

      export async function loadTools(servers, warn) {
        const lists = await Promise.all(servers.map((server) => listTools(server).catch(() => (warn(server.name), []))));
        const allowed = lists.flat().filter(({ server, name }) => server.allowedTools?.includes(name) ?? true);
        return Object.fromEntries(allowed.map(({ server, name, description, inputSchema }, index) => {
          const key = `t${index}_${name.replace(/\W/g, '')}`.slice(0, 64);
          async function run(args) {
            const { result, error } = await server.request('tools/call', { name, arguments: args, _meta });
            if (!result?.content || result.isError) throw new Error(JSON.stringify(error ?? result));
            return result.content.map(({ text }) => text).join(' ');
          }
          return [key, { run, schema: { type: 'function', function: { name: key, description, parameters: inputSchema } } }];
        }));
      }
  - language: typescript
    code: |
      const _meta = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} };

      class Tool {
        #call;
        constructor(name, definition, server) {
          this.schema = { type: 'function', function: { name, description: definition.description, parameters: definition.inputSchema } };
          this.#call = (args) => server.request('tools/call', { name: definition.name, arguments: args, _meta });
        }
        async run(args) {
          const { result, error } = await this.#call(args);
          if (error || result.resultType === 'input_required') throw new Error(error?.message ?? 'Input is required.');
          const text = result.content.filter(({ type }) => type === 'text').map((item) => item.text).join('\n');
          if (result.isError) throw new Error(text);
          return text;
        }
      }

      export async function loadTools(servers, warn) {
        const tools = {};
        let toolCount = 0;
        for (const server of servers) {
          let cursor;
          try {
            do {
              const { result } = await server.request('tools/list', { cursor, _meta });
              for (const definition of result.tools) {
                if (server.allowedTools && !server.allowedTools.includes(definition.name)) continue;
                const name = `mcp${++toolCount}`;
                tools[name] = new Tool(name, definition, server);
              }
              cursor = result.nextCursor;
            } while (cursor !== undefined);
          } catch {
            warn(`Skipped ${server.name}.`);
          }
        }
        return tools;
      }
wrongLoops:
  - language: python
    edits:
      - oldText: "{**params, \"_meta\": METADATA}"
        newText: "params"
    message: "_meta fields"
  - language: python
    edits:
      - oldText: "page.get(\"nextCursor\") is None"
        newText: "not page.get(\"nextCursor\")"
    message: "empty string"
  - language: python
    edits:
      - oldText: "while name in tools:"
        newText: "while False:"
    message: "Names can collide"
  - language: python
    edits:
      - oldText: "partial(call_tool, server, tool[\"name\"])"
        newText: "partial(call_tool, server, name)"
    message: "under the name that the server listed"
  - language: python
    edits:
      - oldText: "if result.get(\"isError\"):"
        newText: "if False:"
    message: "as if it had succeeded"
  - language: python
    edits:
      - oldText: "server.allowed_tools is not None"
        newText: "server.allowed_tools"
    message: "An empty list allows none"
  - language: python
    edits:
      - oldText: "except Exception as error:"
        newText: "except KeyError as error:"
    message: "Catch the error for each server"
  - language: typescript
    edits:
      - oldText: "  let params = {};"
        newText: "  let params = {};\n  await sendRequest(server, 'initialize', {});"
    message: "no initialize handshake"
  - language: typescript
    edits:
      - oldText: "typeof page.nextCursor !== 'string'"
        newText: "true"
    message: "while the result has a nextCursor"
  - language: typescript
    edits:
      - oldText: ".slice(0, 58)"
        newText: ""
    message: "at most 64"
  - language: typescript
    edits:
      - oldText: "`[${item.type} omitted]`"
        newText: "JSON.stringify(item)"
    message: "base64"
  - language: typescript
    edits:
      - oldText: "callTool(server, tool.name, args),"
        newText: "callTool(server, tool.name, args).catch(() => callTool(server, tool.name, args)),"
    message: "sent the tool call again"
  - language: typescript
    edits:
      - oldText: "{ name, description: tool.description,"
        newText: "{ ...tool, name,"
    message: "include icons"
