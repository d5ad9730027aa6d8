import os
import uuid
from collections import Counter
from datetime import UTC, datetime
from types import SimpleNamespace

from apis.api import get_text, get_tool_calls, parse_arguments
from session_store import create_writer

STOP_REASONS = {"tool_calls": "toolUse", "length": "length"}


def format_current_time():
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def create_call_block(call):
    name, args = call["function"]["name"], parse_arguments(call["function"]["arguments"])
    return {"type": "toolCall", "id": call["id"], "name": name, "arguments": args}


class SessionLog:
    """Appends the conversation to a JSON Lines file in Pi's session format, version 3."""

    def __init__(self, directory, settings, saved=None):
        session_id, timestamp = str(uuid.uuid4()), format_current_time()
        directory.mkdir(exist_ok=True)
        self.path = directory / f"{timestamp.replace(':', '-').replace('.', '-')}_{session_id[:8]}.jsonl"
        self.path = saved.path if saved else self.path
        self.path.touch(mode=0o600)
        self._settings = settings
        # The logs of the running subagents, which use this session's tools.
        self.subagent_logs = set()
        # The tool calls that have no result yet, by id.
        self._pending_calls = {}
        self._previous_texts = Counter()
        # The ids of the response's entry and the result's entry, by tool call id.
        self._entry_ids = {}
        self._parent_id = self._response_entry_id = None
        file = SimpleNamespace(read=lambda: self.path.read_text("utf-8", "replace"), append=self._append_text)
        self._write_entry = create_writer(file)
        if saved:
            self._restore_state(saved)
        else:
            self._write_record(
                type="session", version=3, agent="my-agent", id=session_id, timestamp=timestamp, cwd=os.getcwd()
            )

    def _restore_state(self, saved):
        self._parent_id, self._response_entry_id = saved.last_entry_id, saved.response_entry_id
        self._entry_ids = saved.entry_ids
        for message in saved.messages:
            if message["role"] == "tool":
                self._pending_calls.pop(message["tool_call_id"], None)
            elif message["role"] == "assistant":
                self._pending_calls = {call["id"]: create_call_block(call) for call in get_tool_calls(message)}
            else:
                self._previous_texts[get_text(message)] += 1

    def _write_record(self, **record):
        self._write_entry(record)

    def _append_text(self, text):
        with self.path.open("a", encoding="utf-8") as file:
            file.write(self._settings.redact_secrets(text))

    def _append_entry(self, entry_type, **fields):
        entry_id = str(uuid.uuid4())
        self._write_record(
            type=entry_type, id=entry_id, parentId=self._parent_id, timestamp=format_current_time(), **fields
        )
        self._parent_id = entry_id

    def _append_message(self, role, text, **fields):
        self._append_entry("message", message={"role": role, "content": [{"type": "text", "text": text}]} | fields)

    def record_transcript(self, messages):
        """Records the tool results, and the user and system messages, that the previous transcript did not contain."""
        text_counts = Counter()
        # A server can reuse a tool call id, so only the last turn's results are candidates.
        last_turn_index = max(
            (index for index, message in enumerate(messages) if message["role"] == "assistant"), default=0
        )
        for index, message in enumerate(messages):
            role, text = message["role"], get_text(message)
            if role == "tool":
                if index > last_turn_index and (call := self._pending_calls.pop(message["tool_call_id"], None)):
                    # A tool call with no execution was denied, aborted or invalid.
                    execution = call.get("execution", {"isError": True})
                    self._append_message("toolResult", text, toolCallId=call["id"], toolName=call["name"], **execution)
                    self._entry_ids[call["id"]] = (self._response_entry_id, self._parent_id)
            elif role != "assistant":
                text_counts[text] += 1
                if text_counts[text] > self._previous_texts[text]:
                    self._append_message("user" if role == "user" else "system", text)
        self._previous_texts = text_counts
        self._record_removed_turns(messages)

    def _record_removed_turns(self, messages):
        """Records the turns that the loop's compaction has removed."""
        removed_call_ids = self._entry_ids.keys() - {message.get("tool_call_id") for message in messages}
        for target_id in {entry_id for call_id in removed_call_ids for entry_id in self._entry_ids.pop(call_id)}:
            self._append_entry("context_edit", targetId=target_id, replacement=None)

    def record_execution(self, name, args, is_error, duration_ms):
        for log in list(self.subagent_logs):
            log.record_execution(name, args, is_error, duration_ms)
        for call in self._pending_calls.values():
            if "execution" not in call and (call["name"], call["arguments"]) == (name, args):
                call["execution"] = {"isError": is_error, "durationMs": duration_ms}
                return

    def record_reply(self, reply):
        content = [{"type": "thinking", "thinking": reply.thinking}] if reply.thinking else []
        if text := reply.text or reply.refusal:
            content.append({"type": "text", "text": text})
        self._pending_calls = {call["id"]: create_call_block(call) for call in reply.tool_calls}
        content += self._pending_calls.values()
        stop_reason = STOP_REASONS.get(reply.finish_reason, "stop")
        self._append_message(
            "assistant", "", content=content, model=self._settings.model, usage=reply.usage, stopReason=stop_reason
        )
        self._response_entry_id = self._parent_id

    def record_failure(self, stop_reason, text, error_message):
        self._append_message(
            "assistant", text, model=self._settings.model, stopReason=stop_reason, errorMessage=error_message
        )

    def record_usage(self, reply):
        self._append_entry("usage", usage=reply.usage)
