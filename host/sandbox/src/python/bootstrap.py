"""Makes this interpreter Agon's zygote, or one unconfined seat.

The arguments are a flavour, the module folders, `--`, and for an unconfined seat its files.
"""

# ruff: noqa: E402
import sys

FLAVOUR, *ARGUMENTS = sys.argv[1:]
sys.path[:] = ARGUMENTS[: ARGUMENTS.index("--")]
FILES = ARGUMENTS[ARGUMENTS.index("--") + 1 :]
sys.argv[:] = [""]

import ctypes
import gc
import importlib
import importlib.machinery
import io
import os
import signal
import site
import socket

ACTION = 1
# These open a window or a browser, print, or are large and of no use to an agent.
NEVER_PRELOADED = {
    *("antigravity", "this", "idlelib", "tkinter", "turtle", "turtledemo", "test", "tests"),
    *("ensurepip", "venv", "lib2to3", "distutils", "pydoc_data", "curses", "readline"),
    *("rlcompleter", "sitecustomize", "conftest", "testing", "f2py", "matlib"),
}


def split_files(joined):
    parts = joined.decode().split("\0")
    return dict(zip(parts[::2], parts[1::2]))


class OwnPackage:
    """Imports `agon` from memory."""

    def __init__(self, files):
        self.files = files

    def find_spec(self, name, path=None, target=None):
        stem = name.replace(".", "/")
        for file in (stem + "/__init__.py", stem + ".py"):
            if file in self.files:
                is_package = file.endswith("/__init__.py")
                return importlib.machinery.ModuleSpec(
                    name, self, loader_state=file, is_package=is_package
                )
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        file = module.__spec__.loader_state
        exec(compile(self.files[file], f"<{file}>", "exec"), vars(module))


def import_all_under(folders, prefix, depth):
    import pkgutil

    for _, name, is_package in pkgutil.iter_modules(folders):
        if name.startswith(("_", "xx")) or name in NEVER_PRELOADED:
            continue
        try:
            module = importlib.import_module(prefix + name)
        except Exception:  # It is for another system, or this Python was built without it.
            continue
        if is_package and depth > 1:
            import_all_under(getattr(module, "__path__", []), f"{prefix}{name}.", depth - 1)


def import_whole_library():
    """For seats that can open no file."""
    import warnings

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for name in ("__future__", "_strptime", *sys.builtin_module_names):
            if not name.startswith(("_test", "_xx", "xx")):
                importlib.import_module(name)
        import_all_under([path for path in sys.path if not path.endswith("-packages")], "", 3)
        if "numpy" in sys.modules:
            import_all_under(sys.modules["numpy"].__path__, "numpy.", 1)
    sys.meta_path.remove(importlib.machinery.PathFinder)


class Seat:
    """What the shim calls."""

    def __init__(self, rules):
        self.rules = rules

    def prepare(self, may_read):
        importlib.import_module("agon._rules").connect(self.rules)
        self.session = importlib.import_module("agon._host.session")
        self.session.preload(FLAVOUR)
        if not may_read:
            import_whole_library()
        gc.collect()
        # The collector would otherwise copy every page of these objects in every seat.
        gc.freeze()

    def compile(self, emit, package):
        files = split_files(package)
        emit(ACTION, self.session.compile_files(files, next(iter(files))))

    def load(self, emit, package, seed, recording):
        sources, _, compiled = package.partition(b"\xff")
        files = split_files(sources)
        session = self.session.Session(emit)
        session.load(files, next(iter(files)), seed, recording, compiled)
        return session


def receive_files():
    os.closerange(3, 256)
    host = socket.socket(fileno=0)
    _, descriptors, _, _ = socket.recv_fds(host, 1, 3)
    host.detach()
    return [f"/proc/self/fd/{descriptor}" for descriptor in descriptors]


def main():
    shim, rules, package, *agent = FILES or receive_files()
    # As an exception, an interrupt from outside would be the agent's fault.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdin = io.StringIO()
    if os.linesep != "\n":
        sys.stdout.reconfigure(newline="\n")
        sys.stderr.reconfigure(newline="\n")
    site.setquit()
    with open(package, "rb") as file:
        sys.meta_path.insert(0, OwnPackage(split_files(file.read())))
    agent_path = os.fsencode(agent[0]) if agent else None
    python = ctypes.c_void_p(ctypes.pythonapi._handle)
    ctypes.PyDLL(shim).agon_become_worker(ctypes.py_object(Seat(rules)), python, agent_path)


main()
