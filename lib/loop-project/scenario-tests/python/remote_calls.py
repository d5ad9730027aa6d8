"""Passes calls and values between the grader and a part of the agent. machines/levels/parts has the other side."""

import dataclasses
import inspect
import os
import re
from types import SimpleNamespace

import temporary_files


def to_snake_case(name):
    return re.sub("[A-Z]", lambda match: f"_{match[0].lower()}", name)


def to_camel_case(name):
    return re.sub("_([a-z])", lambda match: match[1].upper(), name)


class Stream:
    """An iterator like the SDK's stream. `read_chunk` returns None after the last chunk."""

    def __init__(self, read_chunk, close):
        self._read_chunk, self.close = read_chunk, close

    def __iter__(self):
        return self

    def __next__(self):
        if (chunk := self._read_chunk()) is None:
            raise StopIteration
        return chunk

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self.close()


class RemoteCalls:
    def __init__(self, driver, file_name):
        self.driver, self.file_name = driver, file_name
        self.exports = None
        self.functions = []
        # By id(). An entry holds its object, so that the id is not reused.
        self.host_values = {}

    def decode_callback(self, fields):
        def call_host(*args, **options):
            encoded_args = self.encode_value([*args, options] if options else args)
            return self.serve_reply(self.driver.send("callback", id=fields["id"], args=encoded_args))

        return call_host

    def decode_file_operation(self, fields):
        return getattr(temporary_files, to_snake_case(fields["name"]))

    def decode_stream(self, fields):
        return Stream(fields["readChunk"], fields["close"])

    def decode_async(self, fields):
        return fields["callback"]

    def decode_object(self, fields):
        return SimpleNamespace({to_snake_case(name): member for name, member in fields["members"].items()})

    def decode_list(self, fields):
        return fields["items"]

    def decode_mutating(self, fields):
        def call_and_mutate(*args):
            reply, target = fields["callback"](*args), args
            for key in fields["path"]:
                target = target[key] if isinstance(key, int) else getattr(target, key)
            (target.extend if isinstance(target, list) else target.update)(reply["update"])
            return reply["result"]

        return call_and_mutate

    def decode_value(self, value):
        if isinstance(value, list):
            return [self.decode_value(item) for item in value]
        if not isinstance(value, dict):
            return value
        fields = {key: self.decode_value(item) for key, item in value.items()}
        if "$kind" not in fields:
            return fields
        if fields["$kind"] == "learnerFunction":
            return self.functions[fields["id"]]
        result = getattr(self, f"decode_{to_snake_case(fields['$kind'])}")(fields)
        self.host_values[id(result)] = (fields["id"], result)
        return result

    def encode_value(self, value):
        if value is None or isinstance(value, str | int | float):
            return value
        if id(value) in self.host_values:
            return {"$kind": "hostValue", "id": self.host_values[id(value)][0]}
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, dict):
            return {str(key): self.encode_value(item) for key, item in value.items()}
        if hasattr(value, "model_dump"):
            return value.model_dump(exclude_none=True)
        if isinstance(value, list | tuple | set) and not hasattr(value, "_fields"):
            return [self.encode_value(item) for item in value]
        if callable(value):
            self.functions.append(value)
            return {"$kind": "learnerFunction", "id": len(self.functions) - 1}
        if not (hasattr(value, "__dict__") or hasattr(value, "_fields") or dataclasses.is_dataclass(value)):
            return repr(value)
        names = getattr(value, "_fields", None) or [name for name in dir(value) if not name.startswith("_")]
        return {to_camel_case(name): self.encode_value(getattr(value, name)) for name in names}

    def invoke(self, invocation):
        target, args = self.decode_value([invocation["target"], invocation["args"]])
        if isinstance(target, str):
            self.exports = self.exports or self.driver.load_file()
            name = to_snake_case(target)
            if not callable(target := self.exports.get(name)):
                raise NameError(f"{self.file_name} does not define {name}")
        if inspect.iscoroutinefunction(target):
            raise TypeError(f"{target.__name__} is called without await, so define it with def, not async def")
        return self.encode_value(target(*args))

    def serve_reply(self, reply):
        """Performs the grader's calls until it gives the result of ours."""
        while invocation := reply.get("invocation"):
            ending = self.driver.capture_ending(lambda invocation=invocation: self.invoke(invocation))
            reply = self.driver.send("return", frame=reply["frame"], ending=ending)
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return self.decode_value(reply.get("result"))
