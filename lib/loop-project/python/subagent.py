import copy
from types import SimpleNamespace

SCHEMA = {
    "type": "function",
    "function": {
        "name": "subagent",
        "description": "Delegate a task to an agent that cannot see this conversation. Returns its closing answer.",
        "parameters": {"type": "object", "properties": {"task": {"type": "string"}}, "required": ["task"]},
    },
}


def add_subagent_tool(tools, session, run_loop, max_depth):
    """Returns `tools` and a tool that calls `run_loop`. Subagents can nest `max_depth` deep."""
    if max_depth == 0:
        return tools

    def run_subagent(args):
        child = copy.copy(session)
        child.messages = session.messages[:1]
        child.take_steering = child.take_follow_ups = list  # list() returns an empty list.
        child_tools = add_subagent_tool(tools, child, run_loop, max_depth - 1)
        result = run_loop(child_tools, args["task"], child)
        text = result["text"] or "(no text)"
        return text if result["reason"] == "done" else f"The subagent stopped early ({result['reason']}): {text}"

    return tools | {"subagent": SimpleNamespace(schema=SCHEMA, run=run_subagent)}
