import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress

MAX_OUTPUT_BYTES = 1_000_000
POLL_INTERVAL_SECONDS = 0.05
IS_WINDOWS = os.name == "nt"


class Command:
    """Runs `command` in its own process group, so that `kill` also ends its children."""

    def __init__(self, command, directory, is_aborted):
        self._is_aborted = is_aborted
        # Why the command was killed during `wait`.
        self.interruption = None
        self._output_file = tempfile.NamedTemporaryFile()
        self._process = subprocess.Popen(
            command if IS_WINDOWS else ["bash", "-c", command],
            cwd=directory,
            shell=IS_WINDOWS,
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=self._output_file,
            stderr=subprocess.STDOUT,
        )

    def wait(self, timeout_seconds):
        """Returns the exit code, or None if the command is still running after `timeout_seconds`."""
        deadline = time.monotonic() + float(timeout_seconds)
        while True:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(POLL_INTERVAL_SECONDS)
            if os.fstat(self._output_file.fileno()).st_size > MAX_OUTPUT_BYTES:
                self.interruption = f"Command output exceeded {MAX_OUTPUT_BYTES} bytes"
            elif self._process.returncode is None and self._is_aborted():
                self.interruption = "Command aborted"
            if self.interruption:
                self.kill()
            if (code := self._process.returncode) is not None:
                # A shell reports signal n as the exit code 128 + n.
                return code if code >= 0 else 128 - code
            if time.monotonic() > deadline:
                return None

    def kill(self):
        if self._process.poll() is None:
            self._process.kill() if IS_WINDOWS else os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def read_output(self):
        # The command shares the file's position, so seeking here could make it overwrite its output.
        flags = getattr(os, "O_TEMPORARY", 0)
        with open(self._output_file.name, "rb", opener=lambda path, mode: os.open(path, mode | flags)) as file:
            return file.read(MAX_OUTPUT_BYTES).decode(errors="replace")

    def close(self):
        """Kills the command if it is still running. Returns whether it failed."""
        self.kill()
        self._output_file.close()
        return bool(self._process.returncode or self.interruption)
