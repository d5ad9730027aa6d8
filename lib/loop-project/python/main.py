import json
import os
import signal
import sys
import threading
import time
from types import SimpleNamespace

from loop import run_agent
from openai import OpenAI
from tools import create_tools

SYSTEM_PROMPT = (
    "You are a coding agent. Use the tools to inspect, change and test the project in the current directory."
)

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
    max_turns=int(os.environ.get("MAX_TURNS", "30")),
    context_window=int(os.environ.get("CONTEXT_WINDOW", "32000")),
    take_steering=lambda: take_all(steering),
    take_follow_ups=lambda: take_all(follow_ups),
    is_aborted=aborted.is_set,
    confirm=confirm,
)
print(run_agent(OpenAI(max_retries=0), create_tools(require_approval), prompt, session))
