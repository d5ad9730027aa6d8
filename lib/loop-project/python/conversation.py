import asyncio
import inspect
import os
import sys
import traceback
from pathlib import Path
from types import SimpleNamespace

from apis.api import get_tool_calls
from approval import GatedTools
from client import create_client
from delegation import enable_delegation
from errors import describe_provider_error, parse_provider_error
from loop import run_agent
from mcp_config import connect_servers
from resume import close_interrupted_run, read_session
from session_log import SessionLog
from session_store import repair_transcript
from settings import SetupError
from terminal import escape_control_characters, take_all
from tools import create_system_prompt


def report_error(error, settings, api):
    """Prints one sentence for a provider's error or a setting, and a traceback for a bug."""
    if api and (provider_error := parse_provider_error(error)):
        text = describe_provider_error(provider_error, settings, api.sdk.base_url)
    else:
        text = str(error) if isinstance(error, SetupError) else "".join(traceback.format_exception(error))
    print(escape_control_characters(settings.redact_secrets(text) if settings else text), file=sys.stderr)


def convert_to_dicts(messages):
    """The SDK also accepts its own message objects in a transcript."""
    return [message if isinstance(message, dict) else message.to_dict() for message in messages]


def add_missing_results(messages):
    """A run that ends in mid-batch leaves tool calls without results, and a provider rejects such a transcript."""
    answered_ids = set()
    for message in reversed(convert_to_dicts(messages)):
        if message["role"] == "tool":
            answered_ids.add(message["tool_call_id"])
            continue
        for call in convert_to_dicts(get_tool_calls(message)):
            if call["id"] not in answered_ids:
                content = "The run ended before this tool call had a result."
                messages.append({"role": "tool", "tool_call_id": call["id"], "content": content})
        return


def run_conversation(api, settings, terminal, context_window):
    """Calls the loop once for each prompt, with one session, until the input ends. Returns the exit code."""
    args, saved = sys.argv[1:], None
    if args[:1] == ["--resume"]:
        saved, args = read_session("".join(args[1:2])), args[2:]
    mcp_tools = connect_servers(os.environ.get("MCP_CONFIG"), terminal)
    log = SessionLog(Path(__file__).resolve().with_name("logs"), settings, saved)
    is_async = inspect.iscoroutinefunction(run_agent)
    client = create_client(api, terminal, log, is_async)
    gate = GatedTools(terminal, log, settings, mcp_tools)
    session = SimpleNamespace(
        model=settings.model,
        messages=[{"role": "system", "content": settings.redact_secrets(create_system_prompt(str(Path.cwd())))}],
        max_turns=settings.max_turns,
        context_window=context_window,
        take_steering=lambda: take_all(terminal.steering),
        take_follow_ups=lambda: take_all(terminal.follow_ups),
        is_aborted=terminal.is_aborted,
        confirm=gate.confirm,
    )
    terminal.print_line(f"Model: {settings.model} ({settings.api} API, context window of {context_window} tokens)")
    terminal.print_line(f"Log: {log.path}")
    if saved and saved.messages:
        session.messages = list(repair_transcript(saved.messages, gate.tools))
        log.record_transcript(session.messages)
        close_interrupted_run(session.messages)
    exit_code = 0
    prompt = " ".join(args) or terminal.read_prompt("\nYou: ")
    while prompt:
        terminal.start_run()
        exit_code = 0
        try:
            result = run_agent(
                client, enable_delegation(gate.tools, session, api, settings, terminal, log), prompt, session
            )
            result = asyncio.run(result) if is_async else result
            if isinstance(result, dict) and result.get("reason", "done") != "done":
                terminal.print_line(f"[Stopped: {result['reason']}]")
        except Exception as error:
            if terminal.is_aborted() and parse_provider_error(error):
                terminal.print_line("[Stopped: aborted]")
            else:
                report_error(error, settings, api)
                exit_code = 1
        terminal.end_line()
        add_missing_results(session.messages)
        log.record_transcript(convert_to_dicts(session.messages))
        gate.approved_calls.clear()
        terminal.end_run()
        prompt = terminal.read_prompt("\nYou: ")
    return exit_code
