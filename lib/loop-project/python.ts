const TOOLS = String.raw`import json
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
        command, shell=True, text=True, errors="replace", timeout=timeout, env=env,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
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
`;

const MAIN = String.raw`import json
import os
import signal
import sys
import threading
import time
from types import SimpleNamespace

from openai import OpenAI

from loop import run_agent
from tools import create_tools

SYSTEM_PROMPT = "You are a coding agent. Use the tools to inspect, change and test the project in the current directory."

prompt = " ".join(sys.argv[1:])
if not prompt or not os.environ.get("OPENAI_API_KEY") or not os.environ.get("OPENAI_MODEL"):
    sys.exit("Set OPENAI_API_KEY and OPENAI_MODEL, and give a prompt. See README.md.")

steering, follow_ups, answers = [], [], []
# The calls that the loop's own gate has had approved, so that a tool does not ask again.
approved_calls = []
aborted = threading.Event()


def read_input():
    # A daemon thread that blocks in the buffered sys.stdin would abort the interpreter at exit.
    for raw_line in open(0, "rb", buffering=0, closefd=False):
        line = raw_line.decode(errors="replace").strip()
        if line.lower() in ("y", "yes", "n", "no"):
            answers.append(line.lower())
        elif line.startswith("/later "):
            follow_ups.append(line.removeprefix("/later "))
        elif line:
            steering.append(line)


def handle_interrupt(_number, _frame):
    aborted.set()
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def take_all(queue):
    return [queue.pop(0) for _ in range(len(queue))]


def ask_user(name, args):
    # At a terminal, an answer typed before the question must not approve it.
    if sys.stdin.isatty():
        answers.clear()
    print(f"Allow {name} {json.dumps(args, indent=2)}? [y/n]", flush=True)
    while not answers and reader.is_alive() and not aborted.is_set():
        time.sleep(0.05)
    return not aborted.is_set() and bool(answers) and answers.pop(0).startswith("y")


def confirm(name, args):
    is_approved = ask_user(name, args)
    if is_approved:
        approved_calls.append((name, args))
    return is_approved


def require_approval(name, args):
    if (name, args) not in approved_calls:
        return ask_user(name, args)
    approved_calls.remove((name, args))
    return True


reader = threading.Thread(target=read_input, daemon=True)
reader.start()
signal.signal(signal.SIGINT, handle_interrupt)
session = SimpleNamespace(
    model=os.environ["OPENAI_MODEL"],
    messages=[{"role": "system", "content": SYSTEM_PROMPT}],
    max_turns=int(os.environ.get("MAX_TURNS", 30)),
    context_window=int(os.environ.get("CONTEXT_WINDOW", 32_000)),
    take_steering=lambda: take_all(steering),
    take_follow_ups=lambda: take_all(follow_ups),
    is_aborted=aborted.is_set,
    confirm=confirm,
)
print(run_agent(OpenAI(max_retries=0), create_tools(require_approval), prompt, session))
`;

export const PYTHON_PROJECT = {
  requirement: 'Python 3.15 or later',
  installCommand: 'pip install -r requirements.txt',
  runCommand: 'python /path/to/my-agent/main.py',
  files: { 'main.py': MAIN, 'tools.py': TOOLS, 'requirements.txt': 'openai\n' } as Record<string, string>,
};
