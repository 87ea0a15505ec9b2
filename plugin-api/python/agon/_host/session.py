"""One seat's agent, or a game, from its source to its last call. The native shim calls all this."""

from __future__ import annotations

import importlib
import random
import struct
import sys
from contextlib import suppress

from .. import _abi
from .._seated import Seated, describe
from ..game import Rules
from . import errors
from .compiler import Compiler
from .courses.axelrod_import import import_axelrod
from .discovery import Found, find_agents, names_of
from .game import Slots, describe_game, find_game
from .importer import Importer

WARNING = 1000
"""A kind of record for the shim alone: one warning, as UTF-8."""

MOST_NOTES = 20

# What agents commonly import. A module that is imported in the seat costs it milliseconds.
_STANDARD_MODULES = """
    __future__ abc array bisect cmath collections.abc contextlib copy dataclasses datetime decimal
    enum fractions functools hashlib heapq itertools json logging math numbers operator os.path
    pickle pprint queue random re statistics string struct textwrap time traceback typing warnings
"""
_NUMPY_MODULES = "numpy numpy.fft numpy.linalg numpy.ma numpy.polynomial numpy.random"

_REHEARSALS = 20
_REHEARSAL = """
import random
class Bot(PDBot):
    def get_play(self):
        return "give 2"
"""
# Game 1, round 1, with no last round; and round 2, after two gives.
_FIRST_ROUNDS = (bytes([1, 1, 0]), bytes([1, 2, 1, 0, 0]))


def preload(flavour: str) -> None:
    """Runs in the zygote. The flavour is "plain", "numpy", "axelrod" or "openspiel"."""
    for name in _STANDARD_MODULES.split():
        importlib.import_module(name)
    if flavour != "plain":
        for name in _NUMPY_MODULES.split():
            importlib.import_module(name)
    if flavour == "axelrod":
        import_axelrod()
    if flavour == "openspiel":
        importlib.import_module("pyspiel")
    _rehearse()


def _rehearse() -> None:
    """Python fills its caches and tunes code on first use, which every seat would do again."""
    files = {"rehearsal.py": _REHEARSAL}
    compiled = compile_files(files, "rehearsal.py")
    start = _abi.encode(_abi.messages.Start(bytes(32), False, [("python", "auto")], []))
    for _ in range(_REHEARSALS):
        session = Session(lambda kind, data: None)
        session.load(files, "rehearsal.py", bytes(32), False, compiled)
        session.create(0, start)
        for observation in _FIRST_ROUNDS:
            session.decide(True, observation)
        session.close()


def compile_files(files: dict[str, str], entry: str) -> bytes:
    """Compiles a package once, for `Session.load` in each of its seats. It runs none of it."""
    return Compiler(_with_plain_line_ends(files), entry).save()


def _with_plain_line_ends(files: dict[str, str]) -> dict[str, str]:
    return {
        path: text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        for path, text in files.items()
    }


def _seed(seed: bytes) -> None:
    random.seed(int.from_bytes(seed, "little"))
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(struct.unpack_from(f"<{len(seed) // 4}I", seed))


class Session:
    """An author's error is emitted and never raised. Only `MemoryError` passes through."""

    def __init__(self, emit: _abi.Emit) -> None:
        self._emit = emit
        self._files: dict[str, str] = {}
        self._agents: list[Found] = []
        self._importer: Importer | None = None
        self._seated: Seated | None = None
        self._game: type[Rules] | None = None
        self._slots: Slots | None = None

    def load(
        self,
        files: dict[str, str],
        entry: str,
        seed: bytes,
        recording: bool,
        compiled: bytes | None = None,
    ) -> None:
        """Seeds `random` and numpy, and runs the entry."""
        self._files = _with_plain_line_ends(files)
        self._entry = entry
        self._seed = seed
        self._compiler = Compiler(self._files, entry)
        if compiled:
            self._compiler.restore(compiled)
        try:
            self._run_entry()
        except BaseException as error:
            self._report(_abi.REFUSAL, error)

    def describe(self) -> None:
        """Emits each agent, and the lines of Python 2 that may go otherwise here."""
        try:
            if self._game is not None and self._agents:
                self._warn("it holds agents, so its game is not offered; give that its own file")
            elif self._game is not None:
                self._emit(_abi.GAME, describe_game(self._game))
            for agent, name in zip(self._agents, names_of(self._agents)):
                self._emit(_abi.AGENT, describe(agent.agent_class(name, self._warn)))
        except BaseException as error:
            self._report(_abi.REFUSAL, error)
        notes = self._compiler.notes() if self._agents else []
        for note in notes[:MOST_NOTES]:
            self._warn(note)
        if len(notes) > MOST_NOTES:
            self._warn(f"and {len(notes) - MOST_NOTES} more lines may differ from Python 2")

    def create(self, index: int, start: bytes) -> None:
        try:
            if self._game is not None and not self._agents:
                self._slots = Slots(self._game)
                return
            if index < len(self._agents) and self._agents[index].takes_dialect:
                self._use_dialect(dict(_abi.decode_start(start).params).get("python", "auto"))
            if index >= len(self._agents):
                raise errors.Unplayable(f"{self._entry} defined fewer agents this time than before")
            agent_class = self._agents[index].agent_class("seated", self._warn)
            self._seated = Seated(agent_class, start, self._emit)
        except BaseException as error:
            self._report(_abi.PANIC, error)

    def decide(self, asked: bool, observation: bytes) -> None:
        try:
            if self._seated is not None:
                self._seated.decide(asked, observation)
            elif self._slots is not None:
                self._emit(_abi.ACTION, self._slots.obey(observation))
        except BaseException as error:
            self._report(_abi.PANIC, error)

    def close(self) -> None:
        """Forgets the author's modules, so that this process can load others."""
        if self._importer is not None:
            self._importer.forget()

    def _run_entry(self) -> None:
        _seed(self._seed)
        self._importer = Importer(self._files, self._entry, self._compiler)
        module = self._importer.run_entry()
        self._agents = find_agents(module, self._entry, self._files[self._entry])
        self._game = find_game(module, self._entry)
        if self._game is not None:
            # A game's own functions may look like what some course asks of an agent.
            self._agents = [agent for agent in self._agents if agent.adapter is None]

    def _use_dialect(self, wanted: str) -> None:
        """The parameter arrives after the files have run, so they may have to run again."""
        if wanted != "auto" and self._compiler.dialects() != {int(wanted)}:
            self.close()
            self._compiler = Compiler(self._files, self._entry, int(wanted))
            self._run_entry()

    def _warn(self, text: str) -> None:
        self._emit(WARNING, text.encode(errors="replace"))

    def _report(self, kind: int, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            raise error
        if self._slots is not None:
            # A game has no log of its own to hold this.
            self._emit(kind, errors.traceback(error, self._files).encode(errors="replace"))
            return
        seated, self._seated = self._seated, None
        if seated is not None:
            seated.flush()
        # The author may have closed or replaced the streams.
        with suppress(Exception):
            sys.stdout.flush()
            sys.stderr.write(errors.traceback(error, self._files))
            sys.stderr.flush()
        self._emit(kind, errors.cause(error, self._files).encode(errors="replace"))
