import re
import sys

from apis.api import METADATA_TIMEOUT_SECONDS
from background import run_coroutine
from errors import parse_provider_error
from settings import SetupError, parse_positive_integer


def run_optional_request(request, fatal_statuses=()):
    """Returns None if the server rejects the request with a status that is not in `fatal_statuses`."""
    try:
        return run_coroutine(request)
    except Exception as error:
        status = getattr(parse_provider_error(error), "status", None)
        if not status or status in fatal_statuses:
            raise
        return None


def query_local_server(sdk, model):
    root_url = re.sub(r"(/v1)?/?$", "", str(sdk.base_url))

    def get_json(path):
        request = sdk.get(root_url + path, cast_to=object, options={"timeout": METADATA_TIMEOUT_SECONDS})
        body = run_optional_request(request)
        return body if isinstance(body, dict) else {}

    if llama_cpp_window := get_json("/props").get("default_generation_settings", {}).get("n_ctx"):
        return llama_cpp_window
    if "models" not in get_json("/api/ps"):
        return None
    # Ollama chooses the window when it loads the model, which a request without a prompt does.
    run_coroutine(sdk.post(f"{root_url}/api/generate", cast_to=object, body={"model": model, "stream": False}))
    windows = {entry["name"].lower(): entry.get("context_length") for entry in get_json("/api/ps").get("models", [])}
    return windows.get(model.lower()) or windows.get(f"{model.lower()}:latest")


def find_context_window(api, settings, terminal):
    """CONTEXT_WINDOW cannot exceed what the server reports, because Ollama drops the excess without an error."""
    # A local server may have no models endpoint.
    reported_window = run_optional_request(api.connect(), [401] if settings.base_url else [401, 404])
    if not reported_window and settings.base_url:
        reported_window = query_local_server(api.sdk, settings.model)
    if windows := [window for window in (reported_window, settings.context_window) if window]:
        return min(windows)
    problem = f'The server does not report the context window of "{settings.model}"'
    answer = terminal.read_prompt(f"{problem}. Enter it in tokens: ") if sys.stdin.isatty() else None
    if not answer:
        raise SetupError(f"{problem}, so set CONTEXT_WINDOW to its size in tokens.")
    return parse_positive_integer("The context window", answer)
