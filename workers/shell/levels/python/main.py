"""Runs the driver in the page."""

import os
import sys

import openai
from driver import Driver


def create_client(send_request, is_async):
    return (openai.AsyncOpenAI if is_async else openai.OpenAI)(send_request=send_request)


def exit_process(endless_line):
    if endless_line:
        print(f"interrupted at line {endless_line}", file=sys.stderr)
    os._exit(0)


Driver(os.getcwd(), sys.call_host, create_client, exit_process).run_scenarios()
