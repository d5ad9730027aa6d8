"""One event loop in a daemon thread runs every request, so that Ctrl+C can cancel one that is waiting."""

import asyncio
import threading
from concurrent.futures import wait

POLL_INTERVAL_SECONDS = 0.05

event_loop = asyncio.new_event_loop()
threading.Thread(target=event_loop.run_forever, daemon=True).start()


def run_coroutine(coroutine, is_aborted=lambda: False):
    """Returns the coroutine's result. Cancels it and returns None when is_aborted() becomes true."""
    if is_aborted():
        coroutine.close()
        return None
    future = asyncio.run_coroutine_threadsafe(coroutine, event_loop)
    while not is_aborted():
        if wait([future], POLL_INTERVAL_SECONDS).done:
            return future.result()
    future.cancel()
    return None
