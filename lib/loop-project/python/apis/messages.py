from collections import defaultdict

from anthropic import AsyncAnthropic
from thinking import create_messages_request

from .api import (
    METADATA_TIMEOUT_SECONDS,
    Reply,
    create_tool_call,
    create_usage,
    get_output_limit,
    normalize_tools,
    omit_none,
    parse_arguments,
    pick_fields,
)
from .reasoning import ReasoningStore

FINISH_REASONS = {
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "content_filter",
}
TOOL_CHOICES = {"auto": {"type": "auto"}, "none": {"type": "none"}, "required": {"type": "any"}}
USAGE_FIELDS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
DEFAULT_MAX_TOKENS = 16_384


async def assemble_reply(stream, on_text):
    """The SDK's own accumulator completes truncated JSON, which would hide invalid arguments from the loop."""
    reply, blocks, arguments, token_counts = Reply(), {}, defaultdict(str), {}
    async for event in stream:
        if event.type == "content_block_start":
            blocks[event.index] = event.content_block.to_dict()
        elif event.type == "content_block_delta":
            block, delta = blocks[event.index], event.delta
            if delta.type == "input_json_delta":
                arguments[event.index] += delta.partial_json
            elif delta.type == "text_delta":
                block["text"] += delta.text
                on_text(delta.text)
            elif delta.type == "thinking_delta":
                block["thinking"] += delta.thinking
            elif delta.type == "signature_delta":
                block["signature"] = delta.signature
        elif event.type == "message_start":
            token_counts |= event.message.usage.to_dict(exclude_none=True)
        elif event.type == "message_delta":
            token_counts |= event.usage.to_dict(exclude_none=True)
            reply.finish_reason = event.delta.stop_reason and FINISH_REASONS.get(event.delta.stop_reason, "stop")
    reply.usage = create_usage(*(token_counts.get(name, 0) for name in USAGE_FIELDS))
    for index, block in blocks.items():
        reply.text += block.get("text", "")
        reply.thinking += block.get("thinking", "")
        if block["type"] == "tool_use":
            reply.tool_calls.append(create_tool_call(block["id"], block["name"], arguments[index] or "{}"))
            block["input"] = parse_arguments(arguments[index])
    return reply, [block for block in blocks.values() if block["type"] != "text" or block["text"].strip()]


class MessagesApi:
    """Anthropic's Messages API."""

    def __init__(self, settings):
        self.sdk = AsyncAnthropic(api_key=settings.api_key or "none", base_url=settings.base_url, max_retries=0)
        self._settings = settings
        self._store = ReasoningStore(lambda block: block["type"] in ("thinking", "redacted_thinking"))
        self._default_max_tokens = DEFAULT_MAX_TOKENS
        self._can_think = False

    async def connect(self):
        model = await self.sdk.models.retrieve(self._settings.model, timeout=METADATA_TIMEOUT_SECONDS)
        self._default_max_tokens = min(model.max_tokens or DEFAULT_MAX_TOKENS, DEFAULT_MAX_TOKENS)
        self._can_think = bool(model.capabilities and model.capabilities.thinking.types.adaptive.supported)
        return model.max_input_tokens

    async def stream_reply(self, request, on_text):
        tool_choice = request.get("tool_choice")
        body = create_messages_request(self._store.attach_output(request["messages"]), normalize_tools(request))
        stream = await self.sdk.messages.create(
            model=request["model"],
            max_tokens=get_output_limit(request, self._settings) or self._default_max_tokens,
            stream=True,
            **pick_fields(body, "system", "messages", "tools", "cache_control"),
            **omit_none(
                tool_choice=TOOL_CHOICES[tool_choice] if isinstance(tool_choice, str) else None,
                # The API rejects thinking together with a forced tool call.
                thinking={"type": "adaptive"} if self._can_think and tool_choice != "required" else None,
            ),
        )
        async with stream:
            reply, blocks = await assemble_reply(stream, on_text)
        if not reply.finish_reason:
            return None
        self._store.save_items(reply, blocks)
        return reply
