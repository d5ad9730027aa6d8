"""The implementation of each tool in schemas.json. Each returns its text, and whether that text reports a failure."""

from pathlib import Path

from command import run_command


def read_file(args, _is_aborted):
    path, offset = Path(args["path"]), int(args.get("offset") or 1)
    if offset < 1:
        raise ValueError(f"offset must be at least 1, not {offset}")
    if not path.resolve().is_relative_to(Path.cwd().resolve()):
        raise PermissionError(f"{path} is outside the project.")
    lines = path.read_text(encoding="utf-8", errors="replace", newline="").split("\n")
    return "\n".join(lines[offset - 1 :][: args.get("limit")]) or "(empty)", False


def write_file(args, _is_aborted):
    path = Path(args["path"])
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(args["content"], encoding="utf-8", newline="")
    return f"Wrote {path}", False


def edit_file(args, _is_aborted):
    path = Path(args["path"])
    content = path.read_text(encoding="utf-8", newline="")
    for edit in args["edits"]:
        if content.count(edit["oldText"]) != 1:
            raise ValueError(f"oldText must occur exactly once in {path}")
        content = content.replace(edit["oldText"], edit["newText"])
    path.write_text(content, encoding="utf-8", newline="")
    return f"Edited {path}", False


def run_bash(args, is_aborted):
    return run_command(args["command"], args.get("timeout") or 120, is_aborted)


OPERATIONS = {"read": read_file, "write": write_file, "edit": edit_file, "bash": run_bash}
