"""The part of the openai package that a loop uses, built from sdk-surface.json, which describes the real one."""

import copy
import json
import sys
from pathlib import Path
from types import ModuleType, SimpleNamespace

_SURFACE = json.loads(Path(__file__).with_name("sdk-surface.json").read_text())
_STATUS_ERROR_NAMES = {int(status): name for status, name in _SURFACE["statusErrors"].items()}
_TRANSPORT_OPTIONS = ("timeout", "extra_headers", "extra_query", "extra_body")
# It has the SDK's parameters, so the interpreter raises the same TypeError for an unknown one.
_check_keywords = eval(f"lambda *, {'=None, '.join(_SURFACE['parameters'])}=None: None")
__path__ = []


class Omit:
    def __bool__(self):
        return False


NotGiven = Omit
omit = not_given = NOT_GIVEN = Omit()


def _dump_value(value, **options):
    if isinstance(value, BaseModel):
        return value.model_dump(**options)
    return [_dump_value(item, **options) for item in value] if isinstance(value, list) else value


def _parse_value(model_name, value):
    if isinstance(value, list):
        return [_parse_value(model_name, item) for item in value]
    return _MODELS[model_name](**value) if model_name and isinstance(value, dict) else value


class BaseModel:
    """As in pydantic, a field is an attribute and not an item. An optional field that was not set is None."""

    def __init__(self, **values):
        vars(self).update({name: _parse_value(self._fields.get(name), value) for name, value in values.items()})

    def __getattr__(self, name):
        if name not in self._fields:
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __iter__(self):
        return iter((dict.fromkeys(self._fields) | vars(self)).items())

    def __eq__(self, other):
        return type(self) is type(other) and dict(self) == dict(other)

    def __repr__(self):
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self)})"

    def model_dump(self, *, include=None, exclude=None, exclude_none=False, exclude_unset=False, **_):
        return {
            name: _dump_value(value, exclude_none=exclude_none, exclude_unset=exclude_unset)
            for name, value in self
            if (include is None or name in include)
            and name not in (exclude or ())
            and not (exclude_none and value is None)
            and not (exclude_unset and name not in vars(self))
        }

    def model_dump_json(self, *, indent=None, **options):
        separators = None if indent else (",", ":")
        return json.dumps(self.model_dump(**options), indent=indent, separators=separators, ensure_ascii=False)

    def model_copy(self, *, update=None, deep=False):
        result = copy.deepcopy(self) if deep else copy.copy(self)
        vars(result).update(update or {})
        return result

    def to_dict(self, *, exclude_unset=True, **options):
        return self.model_dump(exclude_unset=exclude_unset, **options)

    def to_json(self, *, indent=2, exclude_unset=True, **options):
        return self.model_dump_json(indent=indent, exclude_unset=exclude_unset, **options)


class _Headers(dict):
    def get(self, name, default=None):
        return super().get(name.lower(), default)

    def __getitem__(self, name):
        return super().__getitem__(name.lower())

    def __contains__(self, name):
        return super().__contains__(name.lower())


def _create_error(status, headers, body):
    details = body.get("error") or {}
    fallback_name = "InternalServerError" if status >= 500 else "APIStatusError"
    message = f"Error code: {status} - {body}" if status else "Connection error."
    error = globals()[_STATUS_ERROR_NAMES.get(status, fallback_name) if status else "APIConnectionError"](message)
    vars(error).update({name: details.get(name) for name in ("code", "param", "type")}, message=message, body=None)
    if status:
        response = SimpleNamespace(
            status_code=status, headers=_Headers(headers), text=json.dumps(body), json=lambda: body
        )
        vars(error).update(status_code=status, body=details, response=response, request_id=None)
    return error


def _serialize_value(value):
    if isinstance(value, BaseModel):
        return value.to_dict()
    raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")


class OpenAI:
    _resource_name = "Completions"

    def __init__(self, *, send_request=None, **_):
        self._send_request = send_request
        self.chat = SimpleNamespace(completions=SimpleNamespace(create=self._create_completion))

    def _create_completion(self, **arguments):
        if not self._send_request:
            raise RuntimeError("this client cannot send requests; use the client that run_agent receives")
        if not {"messages", "model"} <= arguments.keys():
            raise TypeError(
                "Missing required arguments; Expected either ('messages' and 'model') or "
                "('messages', 'model' and 'stream') arguments to be given"
            )
        _check_keywords.__qualname__ = f"{self._resource_name}.create"
        _check_keywords(**arguments)
        body = {}
        for name, value in arguments.items():
            if name not in _TRANSPORT_OPTIONS and not isinstance(value, Omit):
                is_iterable = name in ("messages", "tools") and not isinstance(value, dict | str | None)
                body[name] = list(value) if is_iterable else value
        body |= arguments.get("extra_body") or {}
        response = self._send_request(json.loads(json.dumps(body, default=_serialize_value)))
        if response["status"] != 200:
            raise _create_error(response["status"], response["headers"], response["body"])
        return _parse_value("chat_completion.ChatCompletion", response["body"])


class AsyncOpenAI(OpenAI):
    _resource_name = "AsyncCompletions"

    async def _create_completion(self, **arguments):
        return super()._create_completion(**arguments)


for _name, _base in _SURFACE["exceptions"].items():
    globals()[_name] = type(_name, (globals().get(_base, Exception),), {})

_MODELS = {
    name: type(name.split(".")[1], (BaseModel,), {"_fields": fields}) for name, fields in _SURFACE["models"].items()
}
for _name, _exports in _SURFACE["modules"].items():
    _module = sys.modules[_name] = ModuleType(_name)
    # A type that no response contains is used as a TypedDict or in annotations, for which dict suffices.
    vars(_module).update({name: _MODELS.get(model, dict) for name, model in _exports.items()}, __path__=[__file__])
    _parent_name, _, _child_name = _name.rpartition(".")
    setattr(sys.modules[_parent_name], _child_name, _module)
