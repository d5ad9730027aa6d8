"""Implements the python command in one interpreter, and restores its state after each invocation."""

import builtins
import importlib
import importlib.util
import os
import runpy
import shutil
import sys
import traceback
import types

ALTERNATIVES = {
    "pytest": " Run the tests with: python -m unittest",
    "pip": " Packages cannot be installed here.",
}

sys.dont_write_bytecode = True
sys.path[:] = filter(None, sys.path)
sys.modules.pop("pyodide_js", None)


def clear_files(roots):
    os.chdir("/")
    for root in roots:
        shutil.rmtree(root, ignore_errors=True)


def start_program(args):
    while args and args[0] in ("-u", "-B", "-I", "-E", "-s"):
        args = args[1:]
    first, rest = (args or ["-"])[0], args[1:]
    sys.path[:0] = [os.getcwd(), *map(os.path.abspath, filter(None, os.environ.get("PYTHONPATH", "").split(":")))]
    if first in ("-V", "--version"):
        print("Python", sys.version.split()[0])
    elif first in ("-m", "-c") and not rest:
        sys.exit(f"Argument expected for the {first} option")
    elif first == "-m":
        sys.argv = rest
        if not importlib.util.find_spec(rest[0]):
            sys.exit(f"python: No module named {rest[0]}.{ALTERNATIVES.get(rest[0], '')}")
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    elif first in ("-c", "-"):
        source = rest.pop(0) if first == "-c" else sys.stdin.read()
        sys.argv = [first, *rest]
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        exec(compile(source, "<string>", "exec"), main.__dict__)
    elif os.path.exists(first):
        sys.argv = args
        sys.path[0] = os.path.dirname(os.path.abspath(first))
        runpy.run_path(first, run_name="__main__")
    else:
        sys.exit(f"python: can't open file '{first}': No such file or directory")


def get_exit_status(args, stderr):
    try:
        start_program(args)
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return int(stop.code or 0) % 256
        print(stop.code, file=stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename in ("<exec>", "<frozen runpy>"):
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames, file=stderr)
        return 1
    return 0


def unload_user_modules(roots):
    for name, module in list(sys.modules.items()):
        paths = [getattr(module, "__file__", None), *getattr(module, "__dict__", {}).get("__path__", [])]
        # These modules keep state: unittest's loader, logging's handlers and tempfile's directory.
        if name.split(".")[0] in ("unittest", "logging", "tempfile") or any(
            str(path).startswith(tuple(roots)) for path in paths
        ):
            del sys.modules[name]


def run_process(args, cwd, env, call_host, roots):
    path, main, recursion_limit = sys.path[:], sys.modules["__main__"], sys.getrecursionlimit()
    original_builtins = dict(vars(builtins))
    streams = [open(fd, mode, encoding="utf-8", closefd=False, buffering=1) for fd, mode in enumerate("rww")]
    sys.stdin, sys.stdout, sys.stderr = streams
    try:
        os.environ.clear()
        os.environ.update(env)
        os.makedirs(cwd, exist_ok=True)
        os.chdir(cwd)
        sys.path_importer_cache = {key: finder for key, finder in sys.path_importer_cache.items() if key in path}
        sys.call_host = call_host
        return get_exit_status(list(args), streams[2])
    except OSError:
        return 1
    finally:
        vars(builtins).update(original_builtins)
        sys.path[:], sys.modules["__main__"] = path, main
        sys.setrecursionlimit(recursion_limit)
        unload_user_modules(roots)
        for stream in streams:
            try:
                stream.close()
            except OSError:
                pass
