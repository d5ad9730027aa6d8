"""Connects tools.py to this process, and adds write. An operation returns its text, and whether that is a failure."""

import os
from pathlib import Path

from command import Command
from tools import edit_file, get_schemas, read_file, run_bash

WRITE_SCHEMA = {
    "name": "write",
    "description": "Create a file, or replace its whole content.",
    "parameters": {
        "type": "object",
        "properties": {"path": {"type": "string"}, "content": {"type": "string"}},
        "required": ["path", "content"],
    },
}


def execute_read(args, _is_aborted):
    # read needs no approval, and the scenarios of tools.py have no symbolic links.
    if not Path(args["path"]).resolve().is_relative_to(Path.cwd().resolve()):
        raise PermissionError(f"{args['path']} is outside the project.")
    return read_file(os.getcwd(), args), False


def execute_edit(args, _is_aborted):
    return edit_file(os.getcwd(), args), False


def execute_write(args, _is_aborted):
    path = Path(args["path"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(args["content"], encoding="utf-8", newline="")
    return f"Wrote {path}", False


def execute_bash(args, is_aborted):
    commands = []

    def start_process(command, directory):
        commands.append(Command(command, directory, is_aborted))
        return commands[-1]

    try:
        text = run_bash(os.getcwd(), args, start_process)
    finally:
        failures = [command.close() for command in commands]
    return "\n".join([text, *(command.interruption for command in commands if command.interruption)]), any(failures)


SCHEMAS = [*get_schemas(), {"type": "function", "function": WRITE_SCHEMA}]
OPERATIONS = {"read": execute_read, "edit": execute_edit, "write": execute_write, "bash": execute_bash}
