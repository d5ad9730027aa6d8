import json
import time
from functools import partial
from types import SimpleNamespace

from operations import OPERATIONS, SCHEMAS

READ_ONLY_TOOLS = {"read"}


def run_mcp_tool(tool, args, _is_aborted):
    try:
        return tool.run(args), False
    except Exception as error:
        return f"Error: {error}", True


class GatedTools:
    """The loop's tools, which ask before any change even if the loop has no gate, and `session.confirm`."""

    def __init__(self, terminal, log, settings, mcp_tools=None):
        mcp_tools = mcp_tools or {}
        self._terminal, self._log, self._settings = terminal, log, settings
        # The tool calls that the loop's own gate has had approved, so that a tool does not ask again.
        self.approved_calls = []
        self.tools = {}
        self._operations = OPERATIONS | {name: partial(run_mcp_tool, tool) for name, tool in mcp_tools.items()}
        for schema in [*SCHEMAS, *(tool.schema for tool in mcp_tools.values())]:
            name = schema["function"]["name"]
            self.tools[name] = SimpleNamespace(
                schema=schema, is_read_only=name in READ_ONLY_TOOLS, run=partial(self._run_tool, name)
            )

    def confirm(self, name, args):
        is_approved = self._terminal.ask_approval(name, args)
        if is_approved:
            self.approved_calls.append(json.dumps([name, args]))
        return is_approved

    def _run_tool(self, name, args):
        if is_approved := (key := json.dumps([name, args])) in self.approved_calls:
            self.approved_calls.remove(key)
        is_approved = is_approved or name in READ_ONLY_TOOLS or self._terminal.ask_approval(name, args)
        if self._terminal.is_aborted():
            return "The user aborted the run, so this tool call was not run."
        if not is_approved:
            return "The user denied this tool call."
        start_time = time.monotonic()
        try:
            text, is_error = self._operations[name](args, self._terminal.is_aborted)
        except Exception as error:
            self._terminal.print_tool_result(f"{type(error).__name__}: {error}")
            raise
        self._log.record_execution(name, args, is_error, round((time.monotonic() - start_time) * 1000))
        redacted_text = self._settings.redact_secrets(text)
        self._terminal.print_tool_result(redacted_text)
        return redacted_text
