import json
import math
from pathlib import Path
from types import SimpleNamespace

from apis.api import Reply, create_tool_call, create_usage

SUITE = json.loads(Path(__file__).with_name("eval-suite.json").read_text(encoding="utf-8"))


def estimate_tokens(value):
    return math.ceil(len(json.dumps(value, separators=(",", ":"))) / 4)


class ScriptedApi:
    """Plays the script of `model` for one trial, without a network request."""

    sdk = SimpleNamespace(base_url="http://scripted.invalid/v1")

    def __init__(self, model, task_name, seed):
        self._turns = SUITE["scripts"][task_name][int(SUITE["models"][model][task_name][seed])]
        self._turn_count = 0

    async def stream_reply(self, request, on_text):
        turn = self._turns[min(self._turn_count, len(self._turns) - 1)]
        self._turn_count += 1
        text, calls = turn.get("text", ""), turn["calls"]
        on_text(text)
        return Reply(
            text=text,
            tool_calls=[
                create_tool_call(f"call_{self._turn_count}_{index}", call["tool"], json.dumps(call["args"]))
                for index, call in enumerate(calls)
            ],
            finish_reason="tool_calls" if calls else "stop",
            usage=create_usage(estimate_tokens(request), estimate_tokens([text, calls]), 0),
        )


class MeteredApi:
    """Forwards to `api`, and appends the tokens of each response to `usage`."""

    def __init__(self, api):
        self._api, self.sdk, self.usage = api, api.sdk, []

    async def stream_reply(self, request, on_text):
        if reply := await self._api.stream_reply(request, on_text):
            usage = reply.usage or create_usage(0, 0, 0)
            input_tokens = usage["input"] + usage["cacheRead"] + usage["cacheWrite"]
            self.usage.append({"input": input_tokens, "output": usage["output"]})
        return reply
