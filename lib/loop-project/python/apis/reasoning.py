from collections import Counter, defaultdict
from copy import deepcopy

from .api import get_text, get_tool_calls, normalize_message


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

    def create_finder(self):
        """Returns a function from each message of a request, in order, to its items: only the reasoning if it was edited."""
        # Two responses can have the same key, such as the text "Done.", and each has its own reasoning.
        occurrence_counts = Counter()

        def find_items(message):
            if message["role"] != "assistant":
                return []
            text, tool_calls = get_text(message), get_tool_calls(message)
            key = get_key(text, tool_calls)
            index, responses = occurrence_counts[key], self._responses.get(key, [])
            occurrence_counts[key] += 1
            content, items = responses[index] if index < len(responses) else (None, [])
            return items if content == get_content(text, tool_calls) else list(filter(self._is_reasoning, items))

        return find_items

    def attach_output(self, messages):
        """Returns the transcript that thinking.py converts. An edited message follows one that has only its reasoning."""
        find_items, transcript = self.create_finder(), []
        for message in messages:
            output, normalized = deepcopy(find_items(message)), normalize_message(message)
            if not all(map(self._is_reasoning, output)):
                normalized["output"] = output
            elif output:
                transcript.append({"role": "assistant", "content": None, "output": output})
            transcript.append(normalized)
        return transcript
