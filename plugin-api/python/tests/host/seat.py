"""Drives a `Session` as the shim does."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import dedent

from agon import _abi, dilemma
from agon._abi import _codec as record_codec
from agon._abi import messages
from agon._host import session
from agon.dilemma import _codec

LETTERS = {"c": dilemma.Play.GIVE, "d": dilemma.Play.TAKE}


class Seat:
    def __init__(self, files: dict[str, str], seed: bytes = bytes(32)) -> None:
        """The first file is the entry."""
        self.records: list[tuple[int, bytes]] = []
        self.session = session.Session(lambda kind, data: self.records.append((kind, data)))
        self.seed = seed
        self.game = 0
        entry = next(iter(files))
        self.session.load(files, entry, seed, True, session.compile_files(files, entry))

    def texts(self, kind: int) -> list[str]:
        return [data.decode() for each, data in self.records if each == kind]

    @property
    def warnings(self) -> list[str]:
        return self.texts(session.WARNING)

    @property
    def faults(self) -> list[str]:
        return self.texts(_abi.REFUSAL) + self.texts(_abi.PANIC)

    def describe(self) -> list[messages.AgentInfo]:
        self.session.describe()
        found = [data for kind, data in self.records if kind == _abi.AGENT]
        return [record_codec.read_agent_info(data, 0)[0] for data in found]

    def names(self) -> list[str]:
        return [agent.name for agent in self.describe()]

    def create(self, index: int = 0, python: str = "auto", **settings: str) -> Seat:
        start = messages.Start(self.seed, True, [("python", python)], list(settings.items()))
        self.session.create(index, _abi.encode(start))
        return self

    def decide(self, observation: bytearray, asked: bool = True) -> bytes | None:
        before = len(self.records)
        self.session.decide(asked, bytes(observation))
        return next((data for kind, data in self.records[before:] if kind == _abi.ACTION), None)

    def play(self, theirs: str) -> str:
        """One game against these plays, `c` to give and `d` to take. It stops at a fault."""
        self.game += 1
        mine, last = "", None
        for number, letter in enumerate([*theirs, ""], 1):
            seen = bytearray()
            _codec.write_observation(seen, dilemma.Observation(self.game, number, last), "it")
            action = self.decide(seen, asked=bool(letter))
            if action is None:
                break
            mine += "cd"[action[0]]
            last = dilemma.Round(LETTERS[mine[-1]], LETTERS[letter])
        return mine


@contextmanager
def loaded(source: str, entry: str = "bot.py", **siblings: str) -> Iterator[Seat]:
    """A sibling `a__b` is the file a/b.py, and `a__init` is a/__init__.py."""
    files = {entry: dedent(source).lstrip("\n")}
    for name, text in siblings.items():
        path = name.replace("__", "/").replace("/init", "/__init__")
        files[path + ".py"] = dedent(text).lstrip("\n")
    seat = Seat(files)
    try:
        yield seat
    finally:
        seat.session.close()
