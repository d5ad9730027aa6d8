import json
import os
import re
import signal
import sys
import textwrap
import threading
import time

# Control characters other than tab and newline, the characters that reorder text, and lone surrogates.
UNSAFE_PATTERN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
PREVIEW_LENGTH = 200
FOLLOW_UP_PREFIX = "/later "
POLL_INTERVAL_SECONDS = 0.02


def escape_control_characters(text):
    """Makes escape sequences visible, so that a model or a file cannot redraw the screen or hide part of a command."""
    return UNSAFE_PATTERN.sub(lambda match: f"\\u{ord(match[0]):04x}", text.replace("\r\n", "\n"))


def abbreviate_text(text):
    return f"{text[:PREVIEW_LENGTH]}…" if len(text) > PREVIEW_LENGTH else text


def take_all(queue):
    return [queue.pop(0) for _ in range(len(queue))]


class Terminal:
    """Owns standard input, standard output and Ctrl+C."""

    def __init__(self):
        self.steering, self.follow_ups, self._answers = [], [], []
        self._is_aborted = self._is_asking = self._is_running = False
        self._is_at_line_start = True
        self._question_lock = threading.Lock()
        self._reader = threading.Thread(target=self._read_lines, daemon=True)
        self._reader.start()
        signal.signal(signal.SIGINT, self._handle_interrupt)

    def _read_lines(self):
        # A daemon thread that blocks in the buffered sys.stdin would abort the interpreter at exit.
        for raw_line in open(0, "rb", buffering=0, closefd=False):
            line = raw_line.decode(errors="replace").strip()
            # At a terminal, a "y" that was typed before the question must not approve it.
            accepts_answer = self._is_asking or not sys.stdin.isatty()
            if accepts_answer and line.lower() in ("y", "yes", "n", "no"):
                self._answers.append(line.lower().startswith("y"))
            elif line.startswith(FOLLOW_UP_PREFIX):
                self.follow_ups.append(line.removeprefix(FOLLOW_UP_PREFIX))
            elif line:
                self.steering.append(line)

    def _handle_interrupt(self, _number, _frame):
        if not self._is_running or self._is_aborted:
            os._exit(130)
        self._is_aborted = True

    def _wait_until(self, is_ready):
        while not is_ready() and self._reader.is_alive():
            time.sleep(POLL_INTERVAL_SECONDS)

    def is_aborted(self):
        """Returns True if the user has pressed Ctrl+C during the current run."""
        return self._is_aborted

    def start_run(self):
        self._is_running = True

    def end_run(self):
        if self._is_aborted:
            for line in take_all(self.steering) + take_all(self.follow_ups):
                self.print_line(f"[Not sent: {line}]")
        self._is_running = self._is_aborted = False

    def read_prompt(self, label):
        """Returns the next line that the loop has not taken, or None at the end of input."""
        if sys.stdin.isatty() and not (self.steering or self.follow_ups):
            print(escape_control_characters(label), end="", flush=True)
        self._wait_until(lambda: self.steering or self.follow_ups)
        queue = self.steering or self.follow_ups
        return queue.pop(0) if queue else None

    def ask_approval(self, name, args):
        """Asks one question at a time, even if the loop runs a batch concurrently."""
        with self._question_lock:
            if self._is_aborted:
                return False
            if sys.stdin.isatty():
                self._answers.clear()
            self._is_asking = True
            self.print_line(f"Allow {name} {json.dumps(args, indent=2, ensure_ascii=False)}? [y/n]")
            self._wait_until(lambda: self._answers or self._is_aborted)
            self._is_asking = False
            return not self._is_aborted and bool(self._answers) and self._answers.pop(0)

    def write_text(self, text):
        if text:
            print(escape_control_characters(text), end="", flush=True)
            self._is_at_line_start = text.endswith("\n")

    def end_line(self):
        if not self._is_at_line_start:
            self.write_text("\n")

    def print_line(self, text):
        self.end_line()
        self.write_text(f"{text}\n")

    def print_tool_call(self, name, arguments):
        self.print_line(f"> {name} {abbreviate_text(arguments)}")

    def print_tool_result(self, text):
        self.print_line(textwrap.indent(abbreviate_text(text.rstrip()), "  | ", lambda _line: True))
