"""Runs a learner's loop.py against each scenario that the grader sends."""

import dataclasses
import json
import os
import runpy
import sys
import time
import traceback
from types import SimpleNamespace

import openai

MAX_LINE_COUNT = 1_000_000
MAX_STOP_COUNT = 20
ERROR_CLASSES = {
    400: openai.BadRequestError,
    401: openai.AuthenticationError,
    403: openai.PermissionDeniedError,
    404: openai.NotFoundError,
    429: openai.RateLimitError,
}
counts = {"lines": 0, "stops": 0}


class Stop(BaseException):
    pass


def stop_loop():
    # A bare "except" can catch Stop, so the last resort is to end the interpreter.
    counts["stops"] += 1
    if counts["stops"] > MAX_STOP_COUNT:
        os._exit(0)
    raise Stop


def to_json(value):
    if isinstance(value, Model):
        return value.model_dump(exclude_none=True)
    if dataclasses.is_dataclass(value):
        return dataclasses.asdict(value)
    raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")


def send(kind, **fields):
    reply = json.loads(sys.call_host(json.dumps({"type": kind, **fields}, default=to_json)))
    if reply.get("stop"):
        stop_loop()
    return reply.get("value")


def wrap(value):
    if isinstance(value, dict):
        return Model(**{key: wrap(item) for key, item in value.items()})
    return [wrap(item) for item in value] if isinstance(value, list) else value


def unwrap(value, exclude_none):
    if isinstance(value, Model):
        return value.model_dump(exclude_none=exclude_none)
    return [unwrap(item, exclude_none) for item in value] if isinstance(value, list) else value


class Model(SimpleNamespace):
    """Like the SDK's response objects, it has attributes and cannot be subscripted."""

    tool_calls = None

    def model_dump(self, exclude_none=False, **_):
        return {
            key: unwrap(item, exclude_none) for key, item in vars(self).items() if item is not None or not exclude_none
        }

    def model_dump_json(self, **options):
        return json.dumps(self.model_dump(**options))

    to_dict, to_json = model_dump, model_dump_json


class Headers(dict):
    def get(self, name, default=None):
        return super().get(name.lower(), default)

    def __getitem__(self, name):
        return super().__getitem__(name.lower())

    def __contains__(self, name):
        return super().__contains__(name.lower())


def create_completion(**body):
    response = send("request", body=body)
    status = response["status"]
    if status == 200:
        return wrap(response["body"])
    details = response["body"]["error"]
    message = f"Error code: {status} - {response['body']}"
    error = ERROR_CLASSES.get(status, openai.InternalServerError if status >= 500 else openai.APIStatusError)(message)
    vars(error).update(
        status_code=status,
        message=message,
        body=details,
        code=details["code"],
        type=details["type"],
        response=SimpleNamespace(status_code=status, headers=Headers(response["headers"])),
    )
    raise error


def create_tool(schema):
    def run(args):
        result = send("tool", name=schema["function"]["name"], args=args)
        if result["throws"]:
            raise RuntimeError(result["text"])
        return result["text"]

    return SimpleNamespace(schema=schema, run=run)


def create_session(start):
    return SimpleNamespace(
        model="scripted",
        messages=[],
        max_turns=start["maxTurns"],
        context_window=start["contextWindow"],
        take_steering=lambda: send("steering"),
        take_follow_ups=lambda: send("followUp"),
        is_aborted=lambda: send("aborted"),
        confirm=lambda name, args: send("confirm", name=name, args=args),
    )


def count_lines(frame, event, _argument):
    if frame.f_code.co_filename != "loop.py":
        return None
    counts["lines"] += 1
    if counts["lines"] > MAX_LINE_COUNT:
        print(f"interrupted at loop.py:{frame.f_lineno}", file=sys.stderr)
        os._exit(0)
    return count_lines


def reject_options(**_):
    raise NotImplementedError("this client has no with_options and never retries; write the retries in your loop")


def call_loop(start, session):
    client = SimpleNamespace(
        with_options=reject_options, chat=SimpleNamespace(completions=SimpleNamespace(create=create_completion))
    )
    tools = {schema["function"]["name"]: create_tool(schema) for schema in start["schemas"]}
    counts["lines"] = 0
    sys.settrace(count_lines)
    try:
        run_agent = runpy.run_path("loop.py", run_name="loop").get("run_agent")
        if not callable(run_agent):
            raise NameError("loop.py does not define run_agent")
        value = run_agent(client, tools, start["prompt"], session)
        return {
            "value": json.loads(json.dumps(value._asdict() if hasattr(value, "_asdict") else value, default=to_json))
        }
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "loop.py"]
        is_syntax_error = isinstance(error, SyntaxError)
        causes = [error, error.__cause__]
        return {
            "error": f"{type(error).__name__}: {error.msg if is_syntax_error else error}",
            "line": error.lineno if is_syntax_error else lines[-1] if lines else None,
            "isProviderError": any(isinstance(cause, openai.APIStatusError) for cause in causes),
        }
    finally:
        sys.settrace(None)


real_sleep, time.sleep = time.sleep, lambda seconds: send("wait", durationMs=seconds * 1000)
try:
    while True:
        start = send("start")
        if start["isNewSession"]:
            session = create_session(start)
        send("end", ending=call_loop(start, session))
except Stop:
    pass
finally:
    time.sleep = real_sleep
