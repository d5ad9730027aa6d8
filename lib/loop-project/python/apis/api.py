"""What the three APIs share. Each API is a class that translates the loop's Chat Completions requests:

sdk
    The SDK's async client.
async connect()
    Queries the models endpoint. Returns the context window if the endpoint reports it.
async stream_reply(request, on_text)
    Returns a Reply, or None if the stream ends before the response is complete.
"""

import json
from dataclasses import dataclass, field

METADATA_TIMEOUT_SECONDS = 15


@dataclass
class Reply:
    """One model response, whichever API produced it."""

    text: str = ""
    thinking: str = ""
    refusal: str = ""
    tool_calls: list[dict] = field(default_factory=list)
    finish_reason: str | None = None
    usage: dict | None = None


def create_usage(uncached_tokens, output_tokens, cache_read_tokens, cache_write_tokens=0):
    return {
        "input": uncached_tokens,
        "output": output_tokens,
        "cacheRead": cache_read_tokens,
        "cacheWrite": cache_write_tokens,
    }


def create_tool_call(call_id, name, arguments):
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def get_text(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def get_tool_calls(message):
    return message.get("tool_calls") or []


def normalize_message(message):
    """Returns a copy of `message` whose content is a string, and whose role is not developer."""
    tool_calls = [
        create_tool_call(call["id"], call["function"]["name"], call["function"]["arguments"])
        for call in get_tool_calls(message)
    ]
    return omit_none(
        role="system" if message["role"] == "developer" else message["role"],
        content=get_text(message),
        tool_calls=tool_calls or None,
        tool_call_id=message.get("tool_call_id"),
    )


def normalize_tools(request):
    """Returns the request's tools, each with a description and an object schema."""
    functions = [{"description": "", **tool["function"]} for tool in request.get("tools") or []]
    return [
        {"type": "function", "function": function | {"parameters": function.get("parameters", {}) | {"type": "object"}}}
        for function in functions
    ]


def pick_fields(body, *names):
    """Omits a field whose value is empty."""
    return {name: body[name] for name in names if body.get(name)}


def get_output_limit(request, settings):
    return request.get("max_completion_tokens") or request.get("max_tokens") or settings.max_output_tokens


def omit_none(**fields):
    return {name: value for name, value in fields.items() if value is not None}


def parse_arguments(text):
    """Returns an empty dict if `text` is not a JSON object."""
    try:
        value = json.loads(text)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}
