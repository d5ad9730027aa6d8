import json

UNKNOWN_OUTCOME = (
    "The agent stopped before it saved this result, so the tool call may or may not have run. "
    "Check its effects before you repeat it."
)


def create_writer(file):
    """Returns a function that appends one entry to `file`, as one line of JSON."""
    text = file.read()
    # Without this newline, the next entry would join a truncated last line and be unreadable too.
    if text and not text.endswith("\n"):
        file.append("\n")
    return lambda entry: file.append(json.dumps(entry) + "\n")


def read_entries(text):
    entries = []
    for line in text.split("\n"):
        try:
            entries.append(json.loads(line))
        except ValueError:
            continue  # The line is empty, or a crash truncated it.
    return entries


def recover_result(call, tools):
    tool = tools.get(call["function"]["name"])
    if not tool or not tool.is_read_only:
        return UNKNOWN_OUTCOME
    try:
        return tool.run(json.loads(call["function"]["arguments"]))
    except Exception as error:
        return f"Error: {error}"


def repair_transcript(messages, tools):
    """Returns `messages` with a result for every tool call. Only a read-only tool runs again."""
    repaired, pending_calls = [], {}
    for message in [*messages, None]:
        if message and message["role"] == "tool":
            pending_calls.pop(message["tool_call_id"], None)
        else:
            for call_id, call in pending_calls.items():
                repaired.append({"role": "tool", "tool_call_id": call_id, "content": recover_result(call, tools)})
            pending_calls = {call["id"]: call for call in (message or {}).get("tool_calls") or []}
        if message:
            repaired.append(message)
    return repaired
