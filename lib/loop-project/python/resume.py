import json
import os
from pathlib import Path
from types import SimpleNamespace

from session_store import read_entries
from settings import SetupError


def read_log(path):
    if not path:
        raise SetupError("--resume requires the path of a log.")
    try:
        return read_entries(Path(path).read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise SetupError(f"Cannot read the log {path}: {error}") from error


def convert_tool_call(block):
    function = {"name": block["name"], "arguments": json.dumps(block["arguments"])}
    return {"id": block["id"], "type": "function", "function": function}


def read_session(path):
    """Converts a log to a transcript, without failed responses and the turns that compaction removed."""
    header, *entries = read_log(path) or [None]
    if not isinstance(header, dict) or header.get("agent") != "my-agent":
        raise SetupError(f"{path} is not a log of this agent.")
    if header["cwd"] != os.getcwd():
        raise SetupError(f"Resume {path} in its directory, {header['cwd']}.")
    removed_ids = {entry.get("targetId") for entry in entries}
    # A summary can be logged between a response and its results, so each response has its own group.
    groups, response_group, response_id, entry_ids = [], [], None, {}
    for entry in entries:
        message = entry.get("message")
        if not message or entry["id"] in removed_ids or message.get("stopReason") in ("error", "aborted"):
            continue
        content = "".join(block.get("text", "") for block in message["content"])
        calls = [convert_tool_call(block) for block in message["content"] if block["type"] == "toolCall"]
        if message["role"] == "toolResult":
            response_group.append({"role": "tool", "tool_call_id": message["toolCallId"], "content": content})
            entry_ids[message["toolCallId"]] = (response_id, entry["id"])
        elif calls:
            response_id = entry["id"]
            groups.append(response_group := [{"role": "assistant", "content": content or None, "tool_calls": calls}])
        elif content:
            groups.append([{"role": message["role"], "content": content}])
    return SimpleNamespace(
        path=Path(path).resolve(),
        messages=[message for group in groups for message in group],
        last_entry_id=entries[-1]["id"] if entries else None,
        response_entry_id=response_id,
        entry_ids=entry_ids,
    )


def close_interrupted_run(messages):
    """The log has no reasoning signatures, which providers require for the tool calls of an unfinished run.

    A closing assistant message ends that run.
    """
    if [message["role"] for message in messages if message["role"] in ("assistant", "tool")][-1:] == ["tool"]:
        messages.append({"role": "assistant", "content": "[The run was interrupted.]"})
