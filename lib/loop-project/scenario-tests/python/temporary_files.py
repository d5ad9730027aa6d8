"""The file operations that a test performs on the file system of the learner's code."""

import shutil
import tempfile
from pathlib import Path


def create_directory(files):
    directory = Path(tempfile.mkdtemp(prefix="scenario-")).resolve()
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(text.encode())
    return str(directory)


def read_file(path):
    return Path(path).read_bytes().decode(errors="replace")


def remove_directory(path):
    shutil.rmtree(path)
