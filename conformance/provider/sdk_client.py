"""The Python counterpart of sdk-client.ts. Prints the outcomes of the JSON list of jobs in argv[1]."""

import json
import sys

import anthropic
import openai

PROMPT = {"role": "user", "content": "Go."}
SCHEMA = {"type": "object", "properties": {"path": {"type": "string"}}}


def create_openai_client(origin):
    return openai.OpenAI(base_url=f"{origin}/v1", api_key="unused", max_retries=0)


def start_chat_completions(origin, is_streamed):
    completions = create_openai_client(origin).chat.completions
    messages = [PROMPT]
    tools = [{"type": "function", "function": {"name": "read", "parameters": SCHEMA}}]
    request = {"model": "scripted", "messages": messages, "tools": tools}

    def send_request():
        if is_streamed:
            with completions.stream(**request, stream_options={"include_usage": True}) as stream:
                # get_final_completion() raises for the finish reason "length".
                completion = stream.until_done().current_completion_snapshot
        else:
            completion = completions.create(**request)
        choice = completion.choices[0]
        calls = choice.message.tool_calls or []
        results = [{"role": "tool", "tool_call_id": call.id, "content": "ok"} for call in calls]
        messages.extend([choice.message, *(results or [PROMPT])])
        return {
            "text": choice.message.content or choice.message.refusal or "",
            "args": [json.loads(call.function.arguments) for call in calls],
            "stopReason": "refusal" if choice.message.refusal else choice.finish_reason,
            "cachedTokens": completion.usage.prompt_tokens_details.cached_tokens,
        }

    return send_request


def start_responses(origin, is_streamed):
    responses = create_openai_client(origin).responses
    items = [PROMPT]
    tools = [{"type": "function", "name": "read", "parameters": SCHEMA, "strict": False}]
    request = {"model": "scripted", "input": items, "tools": tools, "store": False}

    def send_request():
        if is_streamed:
            with responses.stream(**request) as stream:
                # get_final_response() raises for an incomplete response.
                response = list(stream)[-1].response
        else:
            response = responses.create(**request)
        output = response.output
        calls = [item for item in output if item.type == "function_call"]
        results = [{"type": "function_call_output", "call_id": call.call_id, "output": "ok"} for call in calls]
        items.extend([*output, *(results or [PROMPT])])
        parts = [part for item in output if item.type == "message" for part in item.content]
        refusal = next((part.refusal for part in parts if part.type == "refusal"), None)
        details = response.incomplete_details
        return {
            "text": refusal or response.output_text,
            "thinking": next((item.summary[0].text for item in output if item.type == "reasoning"), None),
            "args": [json.loads(call.arguments) for call in calls],
            "stopReason": "refusal" if refusal else details.reason if details else response.status,
            "cachedTokens": response.usage.input_tokens_details.cached_tokens,
        }

    return send_request


def start_messages(origin, is_streamed):
    client = anthropic.Anthropic(base_url=origin, api_key="unused", max_retries=0)
    messages = [PROMPT]
    request = {
        "model": "scripted",
        "max_tokens": 1000,
        "messages": messages,
        "tools": [{"name": "read", "input_schema": SCHEMA}],
        "cache_control": {"type": "ephemeral"},
    }

    def send_request():
        if is_streamed:
            with client.messages.stream(**request) as stream:
                message = stream.get_final_message()
        else:
            message = client.messages.create(**request)
        content = message.content
        calls = [block for block in content if block.type == "tool_use"]
        results = [{"type": "tool_result", "tool_use_id": call.id, "content": "ok"} for call in calls]
        messages.append({"role": "assistant", "content": content})
        messages.append({"role": "user", "content": results} if results else PROMPT)
        return {
            "text": "".join(block.text for block in content if block.type == "text"),
            "thinking": next((block.thinking for block in content if block.type == "thinking"), None),
            "args": [call.input for call in calls],
            "stopReason": message.stop_reason,
            "cachedTokens": message.usage.cache_read_input_tokens,
        }

    return send_request


CONVERSATIONS = {"chatCompletions": start_chat_completions, "responses": start_responses, "messages": start_messages}


def get_outcome(send_request):
    try:
        return send_request()
    except Exception as error:
        response = getattr(error, "response", None)
        return {
            "error": type(error).__name__,
            "message": f"{error} {error.__cause__ or ''}",
            "status": getattr(error, "status_code", 0),
            "retryAfter": response and response.headers.get("retry-after"),
        }


def run_job(job):
    send_request = CONVERSATIONS[job["api"]](job["origin"], job["isStreamed"])
    return [get_outcome(send_request) for _ in range(job["requestCount"])]


print(json.dumps([run_job(job) for job in json.loads(sys.argv[1])]))
