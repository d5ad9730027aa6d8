import asyncio
import inspect
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

from apis.api import get_text
from client import create_client
from errors import parse_provider_error
from loop import run_agent
from session_log import SessionLog
from subagent import add_subagent_tool

MAX_DEPTH = 1


def call_loop(api, terminal, log, tools, prompt, session):
    """Runs a synchronous or an asynchronous loop to its end. Returns its text and its reason."""
    is_async = inspect.iscoroutinefunction(run_agent)
    result = run_agent(create_client(api, terminal, log, is_async), tools, prompt, session)
    if is_async:
        # The caller's thread may already have a running event loop.
        with ThreadPoolExecutor() as executor:
            result = executor.submit(asyncio.run, result).result()
    messages = [message if isinstance(message, dict) else message.to_dict() for message in session.messages]
    log.record_transcript(messages)
    if isinstance(result, str):
        return {"text": result, "reason": "done"}
    texts = [get_text(message) for message in messages if message["role"] == "assistant"]
    return {"text": texts[-1] if texts else None, "reason": "done"} | (result or {})


def record_delegations(tools, log):
    """A log marks a tool call as failed unless it has a record of the execution."""
    if not (tool := tools.get("subagent")):
        return tools

    def run_and_record(args):
        start_time = time.monotonic()
        text = tool.run(args)
        log.record_execution("subagent", args, False, round((time.monotonic() - start_time) * 1000))
        return text

    return tools | {"subagent": SimpleNamespace(schema=tool.schema, run=run_and_record)}


def enable_delegation(tools, session, api, settings, terminal, main_log):
    """Adds the subagent tool. A subagent runs the same loop on the same gated `tools`, and has a log of its own."""

    def run_loop(child_tools, prompt, child):
        log = SessionLog(Path(__file__).resolve().with_name("subagent-logs"), settings)
        main_log.subagent_logs.add(log)
        terminal.print_line(f"[Subagent started. Log: {log.path}]")
        try:
            return call_loop(api, terminal, log, record_delegations(child_tools, log), prompt, child)
        except Exception as error:
            if not parse_provider_error(error):
                raise
            return {"text": None, "reason": "aborted" if terminal.is_aborted() else "error"}
        finally:
            main_log.subagent_logs.remove(log)
            terminal.print_line("[Subagent ended]")

    return record_delegations(add_subagent_tool(tools, session, run_loop, MAX_DEPTH), main_log)
