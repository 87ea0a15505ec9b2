"""Connects the rules library that `cargo build` leaves, or the one that AGON_RULES names."""

import os
from pathlib import Path

import pytest

from agon import _rules


def pytest_configure():
    target = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[3] / "target"))
    built = [
        path
        for path in target.glob("nested/*/plugin/libagon_python_rules.*")
        if path.suffix in (".so", ".dylib")
    ]
    library = os.environ.get("AGON_RULES") or max(built, key=os.path.getmtime, default=None)
    if library is None:
        raise pytest.UsageError("the rules library is not built. Run `cargo build` first")
    _rules.connect(str(library))
