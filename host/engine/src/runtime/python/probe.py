"""Says what this installation is. Any Python can run it, so that an old one is told as much."""

# ruff: noqa: E402, UP036
import sys

# The working folder may hold a student's `json.py`.
sys.path[:] = [path for path in sys.path if path.startswith(("/", "\\")) or path[1:2] == ":"]

import json
import os
import platform

facts = {
    "version": list(sys.version_info[:3]),
    "implementation": platform.python_implementation(),
    "executable": sys.executable,
}
if sys.version_info >= (3, 9):
    import importlib.machinery
    import sysconfig

    library = os.path.dirname(os.__file__)
    # Other entries come from PYTHONPATH or an editable install, and may hold anything.
    folders = [
        folder
        for folder in sys.path
        if os.path.isdir(folder)
        and (folder == library or folder.endswith(("/lib-dynload", "\\DLLs", "-packages")))
    ]
    finder = importlib.machinery.PathFinder
    facts["module_folders"] = folders
    # On Windows a virtual environment's program only starts the real one.
    facts["seat_program"] = sys._base_executable if os.name == "nt" else sys.executable
    facts["prefix"] = sys.base_prefix
    facts["modules"] = [name for name in sys.argv[1:] if finder.find_spec(name, folders)]
    facts["is_managed"] = sys.prefix == sys.base_prefix and os.path.exists(
        os.path.join(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
    )
print(json.dumps(facts))
