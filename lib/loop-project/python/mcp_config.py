import json
from pathlib import Path
from types import SimpleNamespace

from mcp_stdio import StdioServer
from mcp_tools import load_tools
from settings import SetupError


def is_string_list(value):
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def read_config(path):
    try:
        servers = json.loads(Path(path).read_bytes()).get("mcpServers")
        if not isinstance(servers, dict):
            raise ValueError('It has no "mcpServers" object.')
        for name, config in servers.items():
            has_valid_lists = all(is_string_list(config.get(key, [])) for key in ("args", "tools"))
            if not isinstance(config.get("command"), str) or not has_valid_lists:
                raise ValueError(f'"{name}" needs a "command" string, and "args" and "tools" must be lists of strings.')
        return servers
    except (OSError, ValueError, AttributeError) as error:
        raise SetupError(f"MCP_CONFIG: cannot use {path}. {error}") from error


def connect_servers(path, terminal):
    """Starts the servers in the file at `path`, if there is one, and returns their tools. They stop at exit."""
    if not path:
        return {}
    servers = [StdioServer(name, config, terminal.is_aborted) for name, config in read_config(path).items()]
    loaded_tools = load_tools(servers, lambda text: terminal.print_line(f"[{text}]"))
    tools = {name: SimpleNamespace(tool) if isinstance(tool, dict) else tool for name, tool in loaded_tools.items()}
    token_count = len(json.dumps([tool.schema for tool in tools.values()], separators=(",", ":"))) // 4
    terminal.print_line(f"MCP tools: {len(tools)} (about {token_count} tokens in each request)")
    return tools
