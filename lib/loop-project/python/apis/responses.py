from openai import APIError, AsyncOpenAI
from thinking import create_responses_request

from .api import (
    METADATA_TIMEOUT_SECONDS,
    Reply,
    create_tool_call,
    create_usage,
    get_output_limit,
    normalize_tools,
    omit_none,
    pick_fields,
)
from .reasoning import ReasoningStore


def convert_response(response):
    reply = Reply()
    for item in response.output:
        if item.type == "function_call":
            reply.tool_calls.append(create_tool_call(item.call_id, item.name, item.arguments))
        elif item.type == "reasoning":
            reply.thinking += "\n".join(part.text for part in [*item.summary, *(item.content or [])])
        elif item.type == "message":
            reply.text += "".join(part.text for part in item.content if part.type == "output_text")
            reply.refusal += "".join(part.refusal for part in item.content if part.type == "refusal")
    if reason := getattr(response.incomplete_details, "reason", None):
        reply.finish_reason = "content_filter" if reason == "content_filter" else "length"
    else:
        reply.finish_reason = "tool_calls" if reply.tool_calls else "stop"
    if usage := response.usage:
        cached_tokens = getattr(usage.input_tokens_details, "cached_tokens", 0) or 0
        reply.usage = create_usage(usage.input_tokens - cached_tokens, usage.output_tokens, cached_tokens)
    return reply


class ResponsesApi:
    """OpenAI's Responses API. The server stores nothing, so each request carries the encrypted reasoning."""

    def __init__(self, settings):
        self.sdk = AsyncOpenAI(api_key=settings.api_key or "none", base_url=settings.base_url, max_retries=0)
        self._settings = settings
        self._store = ReasoningStore(lambda item: item["type"] == "reasoning")

    async def connect(self):
        await self.sdk.models.list(timeout=METADATA_TIMEOUT_SECONDS)

    async def stream_reply(self, request, on_text):
        body = create_responses_request(self._store.attach_output(request["messages"]), normalize_tools(request))
        tool_choice = request.get("tool_choice")
        output_limit = get_output_limit(request, self._settings)
        stream = await self.sdk.responses.create(
            model=request["model"],
            store=False,
            include=["reasoning.encrypted_content"],
            stream=True,
            **pick_fields(body, "instructions", "input", "tools"),
            **omit_none(
                tool_choice=tool_choice if isinstance(tool_choice, str) else None,
                temperature=request.get("temperature", self._settings.temperature),
                max_output_tokens=output_limit,
            ),
        )
        async with stream:
            async for event in stream:
                if event.type in ("response.output_text.delta", "response.refusal.delta"):
                    on_text(event.delta)
                elif event.type in ("error", "response.failed"):
                    error = event if event.type == "error" else event.response.error
                    raise APIError("The response failed.", stream.response.request, body=error and error.to_dict())
                elif event.type in ("response.completed", "response.incomplete"):
                    reply = convert_response(event.response)
                    # llama.cpp and Ollama report a cut-off response as completed.
                    if output_limit and reply.usage and reply.usage["output"] >= output_limit:
                        reply.finish_reason = "length"
                    self._store.save_items(reply, [item.to_dict() for item in event.response.output])
                    return reply
        return None
