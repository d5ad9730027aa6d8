from collections import Counter, defaultdict

from .api import get_text, get_tool_calls


def get_key(text, tool_calls):
    return tool_calls[0]["id"] if tool_calls else text


def get_content(text, tool_calls):
    return text, [(call["id"], call["function"]["name"], call["function"]["arguments"]) for call in tool_calls]


class ReasoningStore:
    """Providers require reasoning to be sent back unchanged, but a loop may copy only role, content and tool_calls.

    This stores each response's native items, and finds them by its first tool call id, or else by its text.
    """

    def __init__(self, is_reasoning):
        self._is_reasoning = is_reasoning
        self._responses = defaultdict(list)

    def save_items(self, reply, items):
        if any(map(self._is_reasoning, items)) and not all(map(self._is_reasoning, items)):
            content = get_content(reply.text, reply.tool_calls)
            self._responses[get_key(reply.text, reply.tool_calls)].append((content, items))

    def create_converter(self, convert_message):
        """Returns a function that converts one request's messages, in order."""
        # Two responses can have the same key, such as the text "Done.", and each has its own reasoning.
        occurrence_counts = Counter()

        def convert_with_reasoning(message):
            if message["role"] != "assistant":
                return convert_message(message)
            text, tool_calls = get_text(message), get_tool_calls(message)
            key = get_key(text, tool_calls)
            index, responses = occurrence_counts[key], self._responses.get(key, [])
            occurrence_counts[key] += 1
            content, items = responses[index] if index < len(responses) else (None, [])
            if content == get_content(text, tool_calls):
                return items
            return [*filter(self._is_reasoning, items), *convert_message(message)]

        return convert_with_reasoning
