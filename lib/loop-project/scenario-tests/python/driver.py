"""Runs the learner's code against each scenario that the grader sends."""

import asyncio
import contextlib
import dataclasses
import functools
import inspect
import json
import os
import runpy
import sys
import traceback
from types import SimpleNamespace

import openai
from remote_calls import RemoteCalls
from virtual_clock import InlineFuture, VirtualClock, install_clock

MAX_LINE_COUNT = 1_000_000
MAX_STOP_COUNT = 20


class Stop(SystemExit):
    """Unwinds the loop when the grader has finished. asyncio propagates a SystemExit out of any task."""


def serialize_object(value):
    if hasattr(value, "model_dump"):
        return value.model_dump(exclude_none=True)
    if dataclasses.is_dataclass(value):
        return dataclasses.asdict(value)
    raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")


class Driver:
    """
    directory has the learner's files. call_grader takes and returns JSON text. create_client(send_request, is_async) returns an SDK client, where
    send_request maps a request body to its status, headers and body. exit_process(line) must not return, and line is
    set if the loop exceeded MAX_LINE_COUNT.
    """

    def __init__(self, directory, call_grader, create_client, exit_process):
        self.directory, self.call_grader = directory, call_grader
        self.create_client, self.exit_process = create_client, exit_process
        self.line_count = self.stop_count = 0
        self.file_path = self.current_line = None

    def send(self, kind, **fields):
        reply = json.loads(self.call_grader(json.dumps({"type": kind, **fields}, default=serialize_object)))
        if not reply.get("stop"):
            return reply.get("value")
        # A bare "except" can catch Stop, so the last resort is to end the interpreter.
        self.stop_count += 1
        if self.stop_count > MAX_STOP_COUNT:
            self.exit_process(None)
        raise Stop

    def find_line(self):
        """A function that the loop passed to an executor has no frame of the loop above it, so it gets the last line."""
        frames = traceback.walk_stack(sys._getframe())
        return next((line for frame, line in frames if frame.f_code.co_filename == self.file_path), self.current_line)

    def trace_line(self, frame, event, _argument):
        if frame.f_code.co_filename != self.file_path:
            return None
        self.line_count += 1
        self.current_line = frame.f_lineno
        if self.line_count > MAX_LINE_COUNT:
            self.exit_process(frame.f_lineno)
        return self.trace_line

    def create_loop_client(self, is_async):
        """Restricts the SDK's client to what a loop may use."""

        def with_options(*, max_retries=0, **_):
            if max_retries:
                raise ValueError("max_retries must be 0, because the scenarios test the retries of your loop")
            return client

        sdk_client = self.create_client(lambda body: self.send("request", body=body, line=self.find_line()), is_async)
        completions = SimpleNamespace(create=sdk_client.chat.completions.create)
        client = SimpleNamespace(with_options=with_options, chat=SimpleNamespace(completions=completions))
        return client

    def create_tool(self, schema):
        def run(args):
            name, is_concurrent = schema["function"]["name"], bool(InlineFuture.unread)
            result = self.send("tool", name=name, args=args, line=self.find_line(), isConcurrent=is_concurrent)
            if result["throws"]:
                raise RuntimeError(result["text"])
            return result["text"]

        return SimpleNamespace(schema=schema, run=run)

    def create_session(self, start):
        return SimpleNamespace(
            model="scripted",
            messages=[{"role": "system", "content": start["systemPrompt"]}, *start.get("history", [])],
            max_turns=start["maxTurns"],
            context_window=start["contextWindow"],
            take_steering=lambda: self.send("steering"),
            take_follow_ups=lambda: self.send("followUp"),
            is_aborted=lambda: self.send("aborted"),
            confirm=lambda name, args: self.send("confirm", name=name, args=args, line=self.find_line()),
        )

    def load_file(self):
        return runpy.run_path(self.file_path, run_name=os.path.basename(self.file_path).removesuffix(".py"))

    def call_loop(self, start, session):
        tools = {schema["function"]["name"]: self.create_tool(schema) for schema in start["schemas"]}
        run_agent = self.load_file().get("run_agent")
        if not callable(run_agent):
            raise NameError("loop.py does not define run_agent")
        is_async = inspect.iscoroutinefunction(run_agent)
        value = run_agent(self.create_loop_client(is_async), tools, start["prompt"], session)
        if is_async:
            value = asyncio.run(value)
        return value._asdict() if hasattr(value, "_asdict") else value

    def capture_ending(self, call_learner):
        """Returns the JSON value that call_learner returns, or a description of its exception."""
        previous_trace = sys.gettrace()
        sys.settrace(self.trace_line)
        try:
            return {"value": json.loads(json.dumps(call_learner(), default=serialize_object))}
        except Stop:
            raise
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            frames = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in frames if frame.f_code.co_filename == self.file_path]
            is_syntax_error = isinstance(error, SyntaxError)
            return {
                "error": f"{type(error).__name__}: {error.msg if is_syntax_error else error}",
                "line": error.lineno if is_syntax_error else lines[-1] if lines else None,
                "isProviderError": any(isinstance(cause, openai.APIError) for cause in (error, error.__cause__)),
            }
        finally:
            sys.settrace(previous_trace)

    def run_scenarios(self):
        clock = VirtualClock(
            self.find_line, lambda seconds, line: self.send("wait", durationMs=seconds * 1000, line=line)
        )
        with install_clock(clock), contextlib.suppress(Stop):
            while True:
                start = self.send("start", language="python")
                self.file_path = os.path.join(self.directory, start.get("fileName", "loop.py"))
                self.line_count = 0
                InlineFuture.unread.clear()
                if "reply" in start:
                    RemoteCalls(self, start["fileName"]).serve_reply(start["reply"])
                    continue
                if start["isNewSession"]:
                    session = self.create_session(start)
                self.send("end", ending=self.capture_ending(functools.partial(self.call_loop, start, session)))
