import os
import signal
import subprocess
import tempfile
import time
from contextlib import suppress

MAX_OUTPUT_BYTES = 1_000_000
POLL_INTERVAL_SECONDS = 0.05
IS_WINDOWS = os.name == "nt"


def wait_for_command(process, output_file, timeout_seconds, is_aborted):
    """Returns the reason for a failure, or None if the command exits with code 0."""
    deadline = time.monotonic() + timeout_seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(POLL_INTERVAL_SECONDS)
        if os.fstat(output_file.fileno()).st_size > MAX_OUTPUT_BYTES:
            return f"Command output exceeded {MAX_OUTPUT_BYTES} bytes"
        if process.returncode is not None:
            return f"Command exited with code {process.returncode}" if process.returncode else None
        if is_aborted():
            return "Command aborted"
        if time.monotonic() > deadline:
            return f"Command timed out after {timeout_seconds} seconds"


def run_command(command, timeout_seconds, is_aborted):
    """Runs `command` in its own process group, so that a timeout or an abort also ends its children."""
    with tempfile.TemporaryFile() as output_file:
        process = subprocess.Popen(
            command if IS_WINDOWS else ["bash", "-c", command],
            shell=IS_WINDOWS,
            start_new_session=True,
            stdin=subprocess.DEVNULL,
            stdout=output_file,
            stderr=subprocess.STDOUT,
        )
        try:
            failure = wait_for_command(process, output_file, timeout_seconds, is_aborted)
        finally:
            if process.poll() is None:
                process.kill() if IS_WINDOWS else os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        output_file.seek(0)
        output = output_file.read(MAX_OUTPUT_BYTES).decode(errors="replace") or "(no output)"
    return (f"{output}\n{failure}", True) if failure else (output, False)
