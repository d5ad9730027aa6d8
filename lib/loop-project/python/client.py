import asyncio
import json
import time
import uuid

import httpx2
from background import run_coroutine
from errors import ProviderError, parse_provider_error
from openai import AsyncOpenAI, OpenAI

# A 4xx status other than 429, so that a loop does not retry it.
ABORTED_STATUS = 499


def create_completion(model, reply):
    message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal or None}
    if reply.tool_calls:
        message |= {"content": reply.text or None, "tool_calls": reply.tool_calls}
    completion = {
        "id": f"chatcmpl-{uuid.uuid4()}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
    }
    if usage := reply.usage:
        prompt_tokens = usage["input"] + usage["cacheRead"] + usage["cacheWrite"]
        completion["usage"] = {
            "prompt_tokens": prompt_tokens,
            "completion_tokens": usage["output"],
            "total_tokens": prompt_tokens + usage["output"],
            "prompt_tokens_details": {"cached_tokens": usage["cacheRead"]},
        }
    return completion


def create_error_response(error):
    if not error.status:
        raise httpx2.ConnectError(error.body["message"])
    retry_headers = {name: value for name, value in error.headers.items() if name.startswith("retry-after")}
    return httpx2.Response(error.status, headers=retry_headers, json={"error": error.body})


def create_client(api, terminal, log, is_async):
    """Returns the loop's client: the openai SDK with a transport that forwards each request to `api`.

    The loop therefore gets the same types and exception classes from every API.
    """

    def forward_request(http_request):
        request = http_request.url.path.endswith("/chat/completions") and json.loads(http_request.content)
        if not request or request.get("stream"):
            message = "This client supports only chat.completions.create, without stream."
            return create_error_response(ProviderError({"message": message}, 400))
        # A request without tools, such as one for a summary, is not a turn of the conversation.
        is_turn = bool(request.get("tools"))
        if is_turn:
            log.record_transcript(request["messages"])
        fragments = []

        def handle_text(text):
            fragments.append(text)
            if is_turn:
                terminal.write_text(text)

        reply, failure = None, ProviderError({"message": "The stream ended before the response was complete."})
        try:
            reply = run_coroutine(api.stream_reply(request, handle_text), terminal.is_aborted)
        except Exception as error:
            if not (failure := parse_provider_error(error)):
                raise
        if reply:
            (log.record_reply if is_turn else log.record_usage)(reply)
            for call in reply.tool_calls:
                terminal.print_tool_call(call["function"]["name"], call["function"]["arguments"])
            if reply.finish_reason == "length":
                terminal.print_line("[The response reached the output limit.]")
            return httpx2.Response(200, json=create_completion(request["model"], reply))
        if terminal.is_aborted():
            failure = ProviderError({"message": "The request was aborted."}, ABORTED_STATUS)
        else:
            terminal.print_line(f"[The model call failed: {failure.status or 'connection error'}]")
        if is_turn:
            log.record_failure(
                "aborted" if terminal.is_aborted() else "error", "".join(fragments), failure.body["message"]
            )
        return create_error_response(failure)

    options = {"api_key": "unused", "base_url": str(api.sdk.base_url), "max_retries": 0}
    if is_async:
        transport = httpx2.MockTransport(lambda request: asyncio.to_thread(forward_request, request))
        return AsyncOpenAI(http_client=httpx2.AsyncClient(transport=transport), **options)
    return OpenAI(http_client=httpx2.Client(transport=httpx2.MockTransport(forward_request)), **options)
