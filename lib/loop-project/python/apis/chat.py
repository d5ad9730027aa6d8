from collections import ChainMap

from openai import AsyncOpenAI

from .api import METADATA_TIMEOUT_SECONDS, Reply, create_tool_call, create_usage, omit_none
from .reasoning import ReasoningStore

# llama.cpp streams reasoning in `reasoning_content`, and Ollama in `reasoning`.
REASONING_FIELDS = ("reasoning_content", "reasoning")


async def assemble_reply(stream, on_text):
    reply, reasoning, tool_calls = Reply(), {}, {}
    async for chunk in stream:
        if usage := chunk.usage:
            cached_tokens = getattr(usage.prompt_tokens_details, "cached_tokens", 0) or 0
            reply.usage = create_usage(usage.prompt_tokens - cached_tokens, usage.completion_tokens, cached_tokens)
        if not chunk.choices:
            continue
        reply.finish_reason = chunk.choices[0].finish_reason or reply.finish_reason
        delta = chunk.choices[0].delta
        on_text(delta.content or delta.refusal or "")
        reply.text += delta.content or ""
        reply.refusal += delta.refusal or ""
        for name in REASONING_FIELDS:
            if text := getattr(delta, name, None):
                reasoning[name] = reasoning.get(name, "") + text
        # Fragments of several tool calls can interleave, and only the first fragment of each has an id.
        for fragment in delta.tool_calls or []:
            call = tool_calls.setdefault(fragment.index, create_tool_call("", "", ""))
            call["id"] = call["id"] or fragment.id or ""
            if fragment.function:
                call["function"]["name"] = call["function"]["name"] or fragment.function.name or ""
                call["function"]["arguments"] += fragment.function.arguments or ""
    reply.tool_calls = [tool_calls[index] for index in sorted(tool_calls)]
    reply.thinking = next(iter(reasoning.values()), "")
    return reply, reasoning


class ChatApi:
    """Chat Completions, which most local servers implement."""

    def __init__(self, settings):
        self.sdk = AsyncOpenAI(api_key=settings.api_key or "none", base_url=settings.base_url, max_retries=0)
        # Ollama ignores max_completion_tokens, and OpenAI's reasoning models reject max_tokens.
        limit_name = "max_tokens" if settings.base_url else "max_completion_tokens"
        self._defaults = omit_none(temperature=settings.temperature, **{limit_name: settings.max_output_tokens})
        # The items of a message are sets of its fields.
        self._store = ReasoningStore(lambda fields: any(name in fields for name in REASONING_FIELDS))

    async def connect(self):
        await self.sdk.models.list(timeout=METADATA_TIMEOUT_SECONDS)

    async def stream_reply(self, request, on_text):
        restore_fields = self._store.create_converter(lambda _message: [])
        messages = [dict(ChainMap(message, *restore_fields(message))) for message in request["messages"]]
        other_fields = {name: value for name, value in request.items() if name not in ("messages", "stream")}
        stream = await self.sdk.chat.completions.create(
            model=request["model"],
            messages=messages,
            stream=True,
            stream_options={"include_usage": True},
            extra_body=self._defaults | other_fields,
        )
        async with stream:
            reply, reasoning = await assemble_reply(stream, on_text)
        if not reply.finish_reason:
            return None
        self._store.save_items(reply, [reasoning, {"role": "assistant"}])
        return reply
