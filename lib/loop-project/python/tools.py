"""The read, edit and bash tools, and the system prompt. `root` is the project's directory."""

from pathlib import Path

MAX_RESULT_LENGTH = 20_000
DEFAULT_TIMEOUT_SECONDS = 120
STRING, INTEGER = {"type": "string"}, {"type": "integer"}


def describe_object(required, optional=None):
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


def describe_tool(name, description, required, optional=None):
    parameters = describe_object(required, optional)
    return {"type": "function", "function": {"name": name, "description": description, "parameters": parameters}}


def get_schemas():
    edits = {"type": "array", "items": describe_object({"oldText": STRING, "newText": STRING})}
    return [
        describe_tool(
            "read", "Return a file's text, from the line number offset.", {"path": STRING}, {"offset": INTEGER}
        ),
        describe_tool("edit", "Replace text. Each oldText must occur exactly once.", {"path": STRING, "edits": edits}),
        describe_tool("bash", "Run a command. timeout is in seconds.", {"command": STRING}, {"timeout": INTEGER}),
    ]


def resolve_path(root, path):
    resolved_path = Path(root, path).resolve()
    if not resolved_path.is_relative_to(Path(root).resolve()):
        raise PermissionError(f"{path} is outside the project.")
    return resolved_path


def read_file(root, args):
    lines = resolve_path(root, args["path"]).read_text(encoding="utf-8", errors="replace").split("\n")
    offset = int(args.get("offset") or 1)
    if not 1 <= offset <= len(lines):
        raise ValueError(f"offset must be from 1 to {len(lines)}, not {offset}.")
    text = "\n".join(lines[offset - 1 :])
    if len(text) <= MAX_RESULT_LENGTH:
        return text or "(empty)"
    page = text[:MAX_RESULT_LENGTH]
    if "\n" not in page:
        advice = f" Use offset={offset + 1} to continue." if offset < len(lines) else ""
        return f"{page}\n[Line {offset} is truncated. Use bash to read the rest of it.{advice}]"
    next_offset = offset + page.count("\n")
    return page[: page.rindex("\n")] + f"\n[Truncated. Use offset={next_offset} to continue.]"


def convert_newlines(text, newline):
    return text.replace("\r\n", "\n").replace("\n", newline)


def edit_file(root, args):
    path = resolve_path(root, args["path"])
    content = path.read_bytes().decode()
    for edit in args["edits"]:
        is_crlf = "\r\n" in content and convert_newlines(edit["oldText"], "\r\n") in content
        newline = "\r\n" if is_crlf else "\n"
        old_text = convert_newlines(edit["oldText"], newline)
        match_count = content.count(old_text)
        if match_count != 1:
            advice = "Include the surrounding lines." if match_count else "Read the file again."
            raise ValueError(f"oldText occurs {match_count} times in {args['path']}. {advice}")
        content = content.replace(old_text, convert_newlines(edit["newText"], newline))
    path.write_bytes(content.encode())
    return f"Edited {args['path']}"


def run_bash(root, args, start_process):
    timeout_seconds = args.get("timeout") or DEFAULT_TIMEOUT_SECONDS
    process = start_process(args["command"], root)
    exit_code = process.wait(timeout_seconds)
    if exit_code is None:
        process.kill()
    output = process.read_output() or "(no output)"
    if len(output) > MAX_RESULT_LENGTH:
        output = f"[The start of the output is truncated.]\n{output[-MAX_RESULT_LENGTH:]}"
    if exit_code is None:
        return f"{output}\nCommand timed out after {timeout_seconds} seconds"
    return f"{output}\nCommand exited with code {exit_code}" if exit_code else output


def create_system_prompt(root):
    prompt = f"You are a coding agent. Use the tools to inspect, change and test the project in {root}."
    path = Path(root, "AGENTS.md")
    if not path.is_file():
        return prompt
    return f"{prompt}\n\nThe project's AGENTS.md:\n\n{path.read_text(encoding='utf-8-sig', errors='replace')}"
