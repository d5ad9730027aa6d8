import json
import re
from functools import partial
from types import SimpleNamespace

METADATA = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": {"name": "my-agent", "version": "1.0.0"},
}


def send_request(server, method, params):
    response = server.request(method, {**params, "_meta": METADATA})
    if "error" in response:
        raise RuntimeError(response["error"]["message"])
    result = response["result"]
    if result.get("resultType", "complete") != "complete":
        raise RuntimeError(f"This client does not support the resultType {result['resultType']}.")
    return result


def list_tools(server):
    tools, params = [], {}
    while True:
        page = send_request(server, "tools/list", params)
        tools += page["tools"]
        if page.get("nextCursor") is None:
            return tools
        params = {"cursor": page["nextCursor"]}


def call_tool(server, name, args):
    result = send_request(server, "tools/call", {"name": name, "arguments": args})
    texts = [item["text"] if item["type"] == "text" else f"[{item['type']} omitted]" for item in result["content"]]
    text = "\n".join(texts) or json.dumps(result.get("structuredContent", "(no output)"))
    if result.get("isError"):
        raise RuntimeError(text)
    return text


def create_unique_name(server, tool, tools):
    name = base_name = re.sub(r"[^A-Za-z0-9_-]", "_", f"mcp__{server.name}__{tool['name']}")[:58]
    suffix = 1
    while name in tools:
        suffix += 1
        name = f"{base_name}_{suffix}"
    return name


def load_tools(servers, warn):
    """Returns the allowed tools of every server that responds, by the name that the model uses."""
    tools = {}
    for server in servers:
        try:
            definitions = list_tools(server)
        except Exception as error:
            warn(f"The MCP server {server.name} is unavailable: {error}")
            continue
        for tool in definitions:
            if server.allowed_tools is not None and tool["name"] not in server.allowed_tools:
                continue
            name = create_unique_name(server, tool, tools)
            function = {"name": name, "description": tool.get("description", ""), "parameters": tool["inputSchema"]}
            schema = {"type": "function", "function": function}
            tools[name] = SimpleNamespace(schema=schema, run=partial(call_tool, server, tool["name"]))
    return tools
