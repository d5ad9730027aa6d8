"""Prints the parts of the installed openai package from which the page builds its substitute."""

import inspect
import json
import sys
import typing

import httpx2
import openai
import openai.types.chat

models = {}


def get_model_name(value):
    is_model = inspect.isclass(value) and issubclass(value, openai.BaseModel)
    return f"{value.__module__.split('.')[-1]}.{value.__name__}" if is_model else None


def describe_model(annotation):
    """Adds the first model in annotation to models, and returns its name. A union's first member is the function call."""
    if name := get_model_name(annotation):
        models[name] = {key: describe_model(field.annotation) for key, field in annotation.model_fields.items()}
        return name
    arguments = typing.get_args(getattr(annotation, "__value__", annotation))
    return next(filter(None, map(describe_model, arguments)), None)


def describe_module(module):
    names = getattr(module, "__all__", None) or [name for name in dir(module) if name[0].isupper()]
    if module is openai.types:
        names = [name for name in names if name.startswith(("Chat", "CompletionUsage", "Function"))]
    return {name: model if (model := get_model_name(getattr(module, name))) in models else None for name in names}


def get_error_name(status):
    response = httpx2.Response(status, request=httpx2.Request("POST", "http://127.0.0.1"))
    return type(client._make_status_error("", body=None, response=response)).__name__


client = openai.OpenAI(api_key="unused")
describe_model(openai.types.chat.ChatCompletion)
exceptions = [value for value in [*vars(openai).values()] if inspect.isclass(value) and issubclass(value, Exception)]
module_names = ["openai.types", "openai.types.completion_usage"]
module_names += sorted(name for name in sys.modules if name.startswith("openai.types.chat") and "chatkit" not in name)
surface = {
    "exceptions": {
        value.__name__: value.__base__.__name__ for value in sorted(exceptions, key=lambda value: len(value.__mro__))
    },
    "statusErrors": {
        status: name for status in range(400, 500) if (name := get_error_name(status)) != "APIStatusError"
    },
    "parameters": list(inspect.signature(client.chat.completions.create).parameters),
    "models": models,
    "modules": {name: describe_module(sys.modules[name]) for name in module_names},
}
print(json.dumps(surface))
