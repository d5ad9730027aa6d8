import asyncio
import threading
from collections import ChainMap
from contextlib import AbstractContextManager

from background import run_coroutine
from openai import AsyncOpenAI
from streaming import assemble_reply

from .api import METADATA_TIMEOUT_SECONDS, Reply, create_usage, omit_none
from .reasoning import ReasoningStore

# llama.cpp streams reasoning in `reasoning_content`, and Ollama in `reasoning`.
REASONING_FIELDS = ("reasoning_content", "reasoning")


class ChunkIterator(AbstractContextManager):
    """Gives assemble_reply an async stream's chunks as dicts, and collects the refusal and the reasoning."""

    def __init__(self, stream, on_text):
        self._stream, self._on_text = stream, on_text
        self.closed_event = threading.Event()
        self.refusal, self.reasoning = "", {}

    def __iter__(self):
        return self

    def __next__(self):
        if not (chunk := run_coroutine(self._read_chunk(), self.closed_event.is_set)):
            raise StopIteration
        for choice in chunk.setdefault("choices", []):
            delta = choice["delta"] = choice.get("delta") or {}
            if text := delta.get("refusal"):
                self.refusal += text
                self._on_text(text)
            for name in filter(delta.get, REASONING_FIELDS):
                self.reasoning[name] = self.reasoning.get(name, "") + delta[name]
        return chunk

    async def _read_chunk(self):
        chunk = await anext(self._stream, None)
        return chunk and chunk.to_dict(warnings=False)

    def close(self):
        self.closed_event.set()

    def __exit__(self, *_exception):
        self.close()


def convert_reply(assembled, chunks):
    reply = Reply(
        text=assembled.get("content") or "",
        thinking=next(iter(chunks.reasoning.values()), ""),
        refusal=chunks.refusal,
        tool_calls=list(assembled.get("tool_calls") or []),
        finish_reason=assembled["finish_reason"],
    )
    if usage := assembled.get("usage"):
        cached_tokens = (usage.get("prompt_tokens_details") or {}).get("cached_tokens") or 0
        reply.usage = create_usage(usage["prompt_tokens"] - cached_tokens, usage["completion_tokens"], cached_tokens)
    return reply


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
        restore_fields = self._store.create_finder()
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
            # An abort cancels this coroutine, which closes `chunks` and so ends the thread.
            with ChunkIterator(stream, on_text) as chunks:
                assembled = await asyncio.to_thread(assemble_reply, chunks, on_text, chunks.closed_event.is_set)
        if not assembled:
            return None
        reply = convert_reply(assembled, chunks)
        self._store.save_items(reply, [chunks.reasoning, {"role": "assistant"}])
        return reply
