"""Replaces sleeps, event loops and threads with deterministic ones that take no real time."""

import asyncio
import concurrent.futures
import contextlib
import inspect
import math
import threading
import time
from typing import ClassVar


class VirtualClock:
    """Calls on_wait(seconds, line) each time it advances. find_line returns the line that requests a wait."""

    def __init__(self, find_line, on_wait):
        self.find_line, self.on_wait = find_line, on_wait
        self.seconds = 0
        self.real_sleep = inspect.unwrap(time.sleep)

    def advance(self, seconds, line):
        self.seconds += seconds
        if seconds:
            self.on_wait(seconds, line)

    def sleep(self, seconds, /):
        if not math.isfinite(seconds) or seconds < 0:
            self.real_sleep(seconds)  # Raises the interpreter's own exception.
        self.advance(seconds, self.find_line())


class VirtualEventLoop(asyncio.BaseEventLoop):
    """It is its own selector, which advances the clock instead of blocking."""

    def __init__(self, clock):
        super().__init__()
        self.clock, self._selector, self._clock_resolution = clock, self, 1e-6
        self.lines_by_deadline = {}

    def time(self):
        return self.clock.seconds

    def call_at(self, when, *args, **options):
        self.lines_by_deadline[when] = self.clock.find_line()
        return super().call_at(when, *args, **options)

    def run_in_executor(self, executor, func, *args):
        """Awaiting the result always yields, as it does while a real thread runs."""
        future = super().run_in_executor(executor, func, *args)
        return self.create_task(asyncio.wait_for(future, None))

    def select(self, timeout):
        InlineFuture.unread.clear()  # The next iteration delivers their results to the tasks.
        if timeout is None:
            raise RuntimeError("every task is waiting, and no timer is scheduled")
        if timeout:
            self.clock.advance(round(timeout, 7), self.lines_by_deadline.get(self._scheduled[0].when()))

    def _process_events(self, _events):
        pass

    def _write_to_self(self):
        pass

    async def shutdown_default_executor(self, timeout=None):
        pass


class InlineFuture(concurrent.futures.Future):
    """With real threads, the function of a future whose result has not been read could still be running."""

    unread: ClassVar[set] = set()

    def result(self, timeout=None):
        InlineFuture.unread.discard(self)
        return super().result(timeout)


def submit_inline(executor, function, /, *args, **options):
    future = InlineFuture()
    try:
        future.set_result(function(*args, **options))
    except Exception as error:
        future.set_exception(error)
    else:
        if executor._max_workers > 1:
            InlineFuture.unread.add(future)
    return future


@contextlib.contextmanager
def install_clock(clock):
    """The page has no threads, so a thread's function runs to completion when it is started or submitted."""

    def wait_for_event(event, timeout=None):
        if not event.is_set():
            if timeout is None:
                raise RuntimeError("Event.wait() would block forever, because the scenarios run in one thread")
            clock.sleep(timeout)
        return event.is_set()

    def create_reader(start_seconds):
        return lambda: start_seconds + clock.seconds

    replacements = [
        (time, "sleep", clock.sleep),
        *((time, name, create_reader(getattr(time, name)())) for name in ("time", "monotonic", "perf_counter")),
        *((module, "new_event_loop", lambda: VirtualEventLoop(clock)) for module in (asyncio, asyncio.events)),
        # Pyodide replaces asyncio.run, and always has a running event loop.
        (asyncio, "run", inspect.unwrap(asyncio.run)),
        (concurrent.futures.ThreadPoolExecutor, "submit", submit_inline),
        (threading.Thread, "start", lambda thread: thread.run()),
        (threading.Thread, "join", lambda thread, timeout=None: None),
        (threading.Event, "wait", wait_for_event),
    ]
    with contextlib.ExitStack() as stack:
        stack.callback(asyncio._set_running_loop, asyncio._get_running_loop())
        asyncio._set_running_loop(None)
        for owner, name, replacement in replacements:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        yield
