import json
import os
import subprocess
from pathlib import Path
from types import SimpleNamespace


def read_file(path, offset=1, limit=None):
    if not Path(path).resolve().is_relative_to(Path.cwd().resolve()):
        raise PermissionError(f"{path} is outside the project.")
    lines = Path(path).read_text(encoding="utf-8").split("\n")
    return "\n".join(lines[offset - 1 :][:limit]) or "(empty)"


def write_file(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(content, encoding="utf-8")
    return f"Wrote {path}"


def edit_file(path, edits):
    content = Path(path).read_text(encoding="utf-8")
    for edit in edits:
        if content.count(edit["oldText"]) != 1:
            raise ValueError(f"oldText must occur exactly once in {path}")
        content = content.replace(edit["oldText"], edit["newText"])
    Path(path).write_text(content, encoding="utf-8")
    return f"Edited {path}"


def run_command(command, timeout=120):
    env = {name: value for name, value in os.environ.items() if name != "OPENAI_API_KEY"}
    result = subprocess.run(
        command,
        shell=True,
        check=False,
        text=True,
        errors="replace",
        timeout=timeout,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    status = f"\nCommand exited with code {result.returncode}" if result.returncode else ""
    return (result.stdout or "(no output)") + status


OPERATIONS = {"read": read_file, "write": write_file, "edit": edit_file, "bash": run_command}


def create_tools(require_approval):
    """Every tool except read runs only if require_approval returns True."""

    def create_tool(schema):
        name = schema["function"]["name"]

        def run(args):
            if name != "read" and not require_approval(name, args):
                return "The user denied this tool call."
            print(">", name, json.dumps(args)[:100])
            return OPERATIONS[name](**args)

        return name, SimpleNamespace(schema=schema, run=run)

    schemas = json.loads(Path(__file__).with_name("schemas.json").read_text(encoding="utf-8"))
    return dict(map(create_tool, schemas))
