import atexit
import itertools
import json
import os
import queue
import re
import subprocess
import tempfile
import threading
import time
from contextlib import suppress

# A server inherits only these variables, so it receives no key that its "env" does not list.
INHERITED_VARIABLES = re.compile("HOME|LANG|LOGNAME|PATH|SHELL|TERM|USER|APPDATA|SYSTEMROOT|TEMP|USERPROFILE")
PROBE_TIMEOUT_SECONDS = 30
REQUEST_TIMEOUT_SECONDS = 120
POLL_INTERVAL_SECONDS = 0.05
UNSUPPORTED_VERSION_CODE = -32022
PROBE_METADATA = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


class Connection:
    """One server process, with one JSON-RPC message on each line of its standard input and output."""

    def __init__(self, config, is_aborted):
        inherited = {name: value for name, value in os.environ.items() if INHERITED_VARIABLES.fullmatch(name)}
        self._is_aborted, self._ids, self._responses = is_aborted, itertools.count(1), queue.Queue()
        self._error_file = tempfile.TemporaryFile()
        # In its own process group, the server does not receive the terminal's Ctrl+C.
        self._process = subprocess.Popen(
            [config["command"], *config.get("args", [])],
            env=inherited | {name: str(value) for name, value in config.get("env", {}).items()},
            start_new_session=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._error_file,
        )
        self.reader = threading.Thread(target=self._read_responses, daemon=True)
        self.reader.start()
        atexit.register(self.close)

    def _read_responses(self):
        for line in self._process.stdout:
            # Some servers print log lines to standard output.
            with suppress(ValueError):
                if isinstance(message := json.loads(line), dict) and "method" not in message:
                    self._responses.put(message)

    def send_message(self, **message):
        # A write fails only after an exit, which send_request reports.
        with suppress(OSError):
            self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            self._process.stdin.flush()

    def send_request(self, method, params, timeout_seconds=REQUEST_TIMEOUT_SECONDS):
        request_id, deadline = next(self._ids), time.monotonic() + timeout_seconds
        self.send_message(id=request_id, method=method, params=params)
        while not self._is_aborted() and time.monotonic() < deadline:
            if not self.reader.is_alive() and self._responses.empty():
                self._error_file.seek(max(0, self._error_file.seek(0, os.SEEK_END) - 500))
                error_output = self._error_file.read().decode(errors="replace")
                raise ConnectionError(f"The server exited before it responded. {error_output}".strip())
            with suppress(queue.Empty):
                if (response := self._responses.get(timeout=POLL_INTERVAL_SECONDS)).get("id") == request_id:
                    return response
        self.send_message(method="notifications/cancelled", params={"requestId": request_id})
        cause = "was aborted" if self._is_aborted() else f"timed out after {timeout_seconds} seconds"
        raise TimeoutError(f"{method} {cause}, so its outcome is unknown.")

    def close(self):
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()


def negotiate_version(connection):
    """Returns True if the server predates revision 2026-07-28, after the handshake that such a server requires."""
    with suppress(TimeoutError):
        probe = connection.send_request("server/discover", {"_meta": PROBE_METADATA}, PROBE_TIMEOUT_SECONDS)
        if "error" not in probe or probe["error"]["code"] == UNSUPPORTED_VERSION_CODE:
            return False
    client_info = {"name": "my-agent", "version": "1.0.0"}
    params = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client_info}
    if error := connection.send_request("initialize", params, PROBE_TIMEOUT_SECONDS).get("error"):
        raise RuntimeError(error["message"])
    connection.send_message(method="notifications/initialized")
    return True


class StdioServer:
    """The first request starts the process, and so does the first request after it exits."""

    def __init__(self, name, config, is_aborted):
        self.name, self.allowed_tools = name, config.get("tools")
        self._config, self._is_aborted = config, is_aborted
        self._connection, self._is_legacy, self._lock = None, False, threading.Lock()

    def request(self, method, params):
        with self._lock:
            if not self._connection or not self._connection.reader.is_alive():
                connection = Connection(self._config, self._is_aborted)
                self._is_legacy, self._connection = negotiate_version(connection), connection
            if self._is_legacy:
                params = {key: value for key, value in params.items() if key != "_meta"}
            return self._connection.send_request(method, params)
