"""Runs the course's scenarios against loop.py with the openai SDK. The grader answers each request, so none is sent."""

import json
import os
import sys
from pathlib import Path

import httpx2
import openai
import quickjs
from driver import Driver

TEST_DIRECTORY = Path(__file__).resolve().parent

context = quickjs.Context()
context.eval((TEST_DIRECTORY / "grader.js").read_text(encoding="utf-8"))
context.set("scenariosJson", (TEST_DIRECTORY / "scenarios.json").read_text(encoding="utf-8"))
context.set("seedText", os.environ.get("SCENARIO_SEED", ""))
context.eval("""
    const [scenarios, seed, failures] = [JSON.parse(scenariosJson), scenarioTests.selectSeed(seedText), []];
    const callGrader = scenarioTests.createGrader(scenarios, seed, (failure) => failures.push(failure));
""")


def create_client(send_request, is_async):
    def handle_request(request):
        response = send_request(json.loads(request.content))
        if response["status"] == 0:
            raise httpx2.ConnectError("Connection refused")
        return httpx2.Response(response["status"], headers=response["headers"], json=response["body"])

    sdk_class, http_class = (openai.AsyncOpenAI, httpx2.AsyncClient) if is_async else (openai.OpenAI, httpx2.Client)
    return sdk_class(
        api_key="unused", max_retries=0, http_client=http_class(transport=httpx2.MockTransport(handle_request))
    )


def exit_with_report(endless_line=None):
    interruption = json.dumps(endless_line and {"key": "endlessLoop", "values": {"line": endless_line}})
    report = json.loads(context.eval(f"scenarioTests.formatReport(scenarios, seed, failures, {interruption})").json())
    print(report["text"], flush=True)
    # The loop could catch the exception of sys.exit.
    os._exit(report["exitCode"])


sys.path.append(str(TEST_DIRECTORY.parent))
sys.stdout.reconfigure(errors="replace")
Driver(str(TEST_DIRECTORY.parent), context.eval("callGrader"), create_client, exit_with_report).run_scenarios()
exit_with_report()
