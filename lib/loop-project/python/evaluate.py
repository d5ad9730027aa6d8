"""Runs eval_runner.py on the loop and the tasks in eval-suite.json."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path
from types import SimpleNamespace

from apis.factory import create_api
from approval import GatedTools
from context_window import find_context_window
from conversation import report_error
from delegation import call_loop, enable_delegation
from eval_models import SUITE, MeteredApi, ScriptedApi
from eval_runner import run_eval
from session_log import SessionLog
from settings import SetupError, read_settings
from terminal import Terminal
from tools import create_system_prompt

LOG_DIRECTORY = Path(__file__).resolve().with_name("eval-logs")
TEST_TIMEOUT_SECONDS = 30
TEST_COMMANDS = {"python": [sys.executable, "-m", "unittest"], "javascript": ["node", "--test", "--test-reporter=tap"]}


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scripted", choices=SUITE["models"], help="use a scripted model instead of a real one")
    parser.add_argument("--seeds", type=int, default=3, help="the number of trials of each task")
    parser.add_argument("--input-price", type=float, default=3, help="dollars for a million tokens")
    parser.add_argument("--output-price", type=float, default=15, help="dollars for a million tokens")
    parser.add_argument("--yes", action="store_true", help="approve every tool call and test; use it in a container")
    options = parser.parse_args()
    if not 1 <= options.seeds <= SUITE["maxSeedCount"]:
        parser.error(f"--seeds must be an integer from 1 to {SUITE['maxSeedCount']}, not {options.seeds}.")
    if not (options.input_price >= 0 and options.output_price >= 0):
        parser.error("--input-price and --output-price must be numbers that are not negative.")
    return options


@contextmanager
def enter_workspace(files):
    with tempfile.TemporaryDirectory(prefix="eval-") as directory, chdir(directory):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8", newline="")
        yield


def read_workspace():
    paths = [path for path in Path().rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    return {path.as_posix(): path.read_text(encoding="utf-8", errors="replace", newline="") for path in paths}


class Executor:
    """`real_api` is None for a scripted model."""

    def __init__(self, real_api, settings, terminal):
        self._real_api, self._settings, self._terminal = real_api, settings, terminal
        self._context_window = find_context_window(real_api, settings, terminal) if real_api else 128_000

    def run_agent(self, prompt, files, seed):
        settings, terminal = self._settings, self._terminal
        task_name = next(task["name"] for task in SUITE["tasks"] if task["prompt"] == prompt)
        terminal.print_line(f"\n[{task_name}, seed {seed}]")
        api = MeteredApi(self._real_api or ScriptedApi(settings.model, task_name, seed))
        with enter_workspace(files):
            log = SessionLog(LOG_DIRECTORY, settings)
            gate = GatedTools(terminal, log, settings, {})
            session = SimpleNamespace(
                model=settings.model,
                messages=[{"role": "system", "content": create_system_prompt(os.getcwd())}],
                max_turns=settings.max_turns,
                context_window=self._context_window,
                take_steering=list,
                take_follow_ups=list,
                is_aborted=terminal.is_aborted,
                confirm=gate.confirm,
            )
            tools, text = enable_delegation(gate.tools, session, api, settings, terminal, log), ""
            try:
                text = call_loop(api, terminal, log, tools, prompt, session)["text"] or ""
            except Exception as error:
                if not api.usage:
                    raise
                terminal.print_line(f"[The loop raised {settings.redact_secrets(repr(error))}]")
            if terminal.is_aborted():
                raise SetupError("The eval was aborted, so there is no report.")
            if not api.usage:
                raise SetupError(f"No model call succeeded, so there is no report. See {log.path}")
            files.clear()
            files.update(read_workspace())
        return {"text": text, "usage": api.usage}

    def run_tests(self, files, paths):
        is_python = paths[0].endswith(".py")
        command = [*TEST_COMMANDS["python" if is_python else "javascript"], *paths]
        # The tests execute the model's code.
        if not self._terminal.ask_approval("tests", {"command": " ".join(command)}):
            raise SetupError("The tests were not approved, so there is no report.")
        with enter_workspace(files):
            try:
                options = {"stdin": subprocess.DEVNULL, "capture_output": True, "errors": "replace"}
                result = subprocess.run(command, timeout=TEST_TIMEOUT_SECONDS, check=False, **options)
            except subprocess.TimeoutExpired:
                result = None
        # Code that exits with status 0 on import must not pass. Node then reports the file itself as a passed test.
        has_passed = result is not None and result.returncode == 0
        if has_passed and is_python:
            has_passed = bool(re.search(r"^OK\s*$", result.stderr, re.MULTILINE))
        elif has_passed:
            has_passed = not any(f" - {path}" in result.stdout for path in paths)
        self._terminal.print_line("[Tests passed]" if has_passed else "[Tests failed]")
        return has_passed


def list_tasks(terminal):
    for task in SUITE["tasks"]:
        if shutil.which(program := TEST_COMMANDS[task["language"]][0]):
            yield SimpleNamespace(task, hidden_tests=task["hiddenTests"])
        else:
            terminal.print_line(f"[Skipped {task['name']}, because {program} is not installed]")


def main():
    options, terminal = parse_options(), Terminal()
    settings = api = None
    try:
        scripted_environment = {"OPENAI_MODEL": options.scripted, "OPENAI_API_KEY": "unused"}
        settings = read_settings(scripted_environment if options.scripted else os.environ)
        api = None if options.scripted else create_api(settings)
        executor = Executor(api, settings, terminal)
        # A scripted model makes only the edits in eval-suite.json.
        if options.scripted or options.yes:
            terminal.ask_approval = lambda _name, _args: not terminal.is_aborted()
        prices = {"input": options.input_price, "output": options.output_price}
        terminal.start_run()
        report = run_eval(list(list_tasks(terminal)), list(range(options.seeds)), executor, prices)
    except Exception as error:
        report_error(error, settings, api)
        return 1
    terminal.print_line(f"\nAt ${prices['input']} and ${prices['output']} for a million input and output tokens:")
    terminal.print_line(json.dumps(report, indent=2))
    return 0


sys.exit(main())
