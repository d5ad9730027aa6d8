def append_fragment(tool_calls, fragment):
    """Fragments of several tool calls can interleave, and only the first fragment of each has an id."""
    empty_call = {"id": "", "type": "function", "function": {"name": "", "arguments": ""}}
    call = tool_calls.setdefault(fragment["index"], empty_call)
    function = fragment.get("function") or {}
    call["id"] = call["id"] or fragment.get("id") or ""
    call["function"]["name"] = call["function"]["name"] or function.get("name") or ""
    call["function"]["arguments"] += function.get("arguments") or ""


def assemble_reply(stream, on_text, is_aborted):
    """Returns the reply in a Chat Completions `stream`, or None if it is aborted or has no finish_reason."""
    content, tool_calls, finish_reason, usage = "", {}, None, None
    for chunk in stream:
        if is_aborted():
            stream.close()
            return None
        usage = chunk.get("usage") or usage
        if not chunk["choices"]:
            continue
        choice = chunk["choices"][0]
        finish_reason = choice.get("finish_reason") or finish_reason
        if text := choice["delta"].get("content"):
            content += text
            on_text(text)
        for fragment in choice["delta"].get("tool_calls") or []:
            append_fragment(tool_calls, fragment)
    if not finish_reason:
        return None
    ordered_calls = [tool_calls[index] for index in sorted(tool_calls)]
    return {"content": content, "tool_calls": ordered_calls, "finish_reason": finish_reason, "usage": usage}
