import os
import sys

from apis.factory import create_api
from context_window import find_context_window
from conversation import report_error, run_conversation
from settings import read_settings
from terminal import Terminal


def main():
    terminal = Terminal()
    settings = api = None
    try:
        settings = read_settings(os.environ)
        api = create_api(settings)
        return run_conversation(api, settings, terminal, find_context_window(api, settings, terminal))
    except Exception as error:
        report_error(error, settings, api)
        return 1


sys.exit(main())
