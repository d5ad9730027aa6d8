import json
import re
import sys
from dataclasses import dataclass, field

import httpx2
import openai

OVERFLOW_PATTERN = re.compile("context_length_exceeded|exceed_context_size|prompt is too long")


@dataclass
class ProviderError:
    """An error of either SDK. A connection error has no status."""

    body: dict
    status: int | None = None
    headers: dict = field(default_factory=dict)


def parse_provider_error(error):
    """Returns None if neither SDK raised `error`."""
    # The anthropic package is slow to import, so only apis/messages.py imports it.
    sdks = (openai, sys.modules.get("anthropic", openai))
    if isinstance(error, (httpx2.TransportError, *(sdk.APIConnectionError for sdk in sdks))):
        return ProviderError({"message": str(error)})
    if not isinstance(error, tuple(sdk.APIError for sdk in sdks)):
        return None
    details = error.body.get("error", error.body) if isinstance(error.body, dict) else error.body
    body = {"message": error.message} | (details if isinstance(details, dict) else {"message": str(details or error)})
    if OVERFLOW_PATTERN.search(json.dumps(body)):
        return ProviderError(body | {"code": "context_length_exceeded"}, 400)
    # An error event in a stream has no status, or the stream's status of 200.
    if getattr(error, "status_code", 200) < 400:
        return ProviderError(body, 500)
    return ProviderError(body, error.status_code, dict(error.response.headers))


def describe_provider_error(error, settings, base_url):
    prefix, server = settings.prefix, f"server at {base_url.scheme}://{base_url.netloc.decode()}"
    match error.status:
        case None:
            return f"The connection to the {server} failed, so check that it is running and that {prefix}_BASE_URL is right."
        case 401 if settings.api_key:
            return f"The {server} rejected the key in {prefix}_API_KEY."
        case 401:
            return f"The {server} requires a key, so set {prefix}_API_KEY."
        case 404:
            variables = f"{prefix}_MODEL and {prefix}_BASE_URL" if settings.base_url else f"{prefix}_MODEL"
            return f'The {server} answered 404 for the model "{settings.model}", so check {variables}.'
    return f"The {server} answered {error.status}: {error.body['message']}"
