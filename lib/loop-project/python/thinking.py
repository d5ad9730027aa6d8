"""Converts a Chat Completions transcript. An assistant message's `output` is its response as the API returned it."""

import json


def sort_functions(tools):
    """The tools start the cached prefix, so their order must be the same in every request."""
    return sorted((tool["function"] for tool in tools), key=lambda function: function["name"])


def parse_arguments(text):
    """Returns an empty dict if `text` is not a JSON object."""
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def convert_to_blocks(message):
    text = message["content"] or ""
    if message["role"] == "tool":
        return [{"type": "tool_result", "tool_use_id": message["tool_call_id"], "content": text}]
    blocks = [{"type": "text", "text": text}] if text.strip() else []
    for call in message.get("tool_calls", []):
        name, args = call["function"]["name"], parse_arguments(call["function"]["arguments"])
        blocks.append({"type": "tool_use", "id": call["id"], "name": name, "input": args})
    return blocks


def create_messages_request(messages, tools):
    system_texts, converted = [], []
    for message in messages:
        if message["role"] == "system":
            system_texts.append(message["content"])
            continue
        role = "assistant" if message["role"] == "assistant" else "user"
        blocks = message.get("output") or convert_to_blocks(message)
        # A batch's results must be in one user message.
        if converted and converted[-1]["role"] == role:
            converted[-1]["content"] += blocks
        elif blocks:
            converted.append({"role": role, "content": list(blocks)})
    return {
        "system": "\n\n".join(system_texts),
        "messages": converted,
        "tools": [
            {"name": function["name"], "description": function["description"], "input_schema": function["parameters"]}
            for function in sort_functions(tools)
        ],
        # Sets a cache breakpoint on the last block. Without one, nothing is cached.
        "cache_control": {"type": "ephemeral"},
    }


def convert_to_items(message):
    text = message["content"] or ""
    if message["role"] == "tool":
        return [{"type": "function_call_output", "call_id": message["tool_call_id"], "output": text}]
    items = [{"type": "message", "role": message["role"], "content": text}] if text else []
    for call in message.get("tool_calls", []):
        items.append({"type": "function_call", "call_id": call["id"], **call["function"]})
    return items


def create_responses_request(messages, tools):
    return {
        "input": [item for message in messages for item in message.get("output") or convert_to_items(message)],
        # Strict mode, the default here, would make every optional parameter required.
        "tools": [{"type": "function", "strict": False, **function} for function in sort_functions(tools)],
    }
