"""What every agent has, whatever its game."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from . import _abi
from ._abi import messages
from ._drawing import UNSEEN, WHITE, Color, Painter
from ._params import from_text
from ._random import Random

SeenT = TypeVar("SeenT")
ActionT = TypeVar("ActionT")
SettingsT = TypeVar("SettingsT")


class Agent(Generic[SeenT, ActionT, SettingsT]):
    """A player of one game. Derive yours from a role, such as `agon.dilemma.Player`.

    Agon makes one for each match. Its `__init__`, if it has one, takes no arguments, and can
    already use the settings, the parameters and all else here. Its docstring is its description.
    """

    name: str
    """Its name in Agon. Without one, the class `MyBot` is `my-bot`."""
    author: str = ""

    # Each role gives these.
    _game: ClassVar[str]
    _protocol: ClassVar[int]
    _role: ClassVar[str]
    _settings_class: ClassVar[Callable[[], Any]]
    _read_seen: ClassVar[Callable[..., tuple[Any, int]]]
    _write_action: ClassVar[Callable[..., None]]
    _to_define: ClassVar[str] = "act"

    # A seat replaces these. They serve an agent that a test makes for itself.
    _seat_start = messages.Start(bytes(32), False, [], [])
    _seat_debug: _abi.Emit | None = None
    _seat_emit: _abi.Emit | None = None

    def act(self, seen: SeenT) -> ActionT:
        """Chooses an action. Every agent defines this."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `act(self, seen)`")

    def notice(self, seen: SeenT) -> None:
        """Sees what needs no answer, such as the last round of a game."""

    @cached_property
    def settings(self) -> SettingsT:
        """The match's settings."""
        settings: SettingsT = type(self)._settings_class()
        values = vars(settings)
        for key, text in self._seat_start.settings:
            name = key.replace("-", "_")
            if name in values:
                values[name] = from_text(text, values[name])
        return settings

    @cached_property
    def random(self) -> Random:
        """This seat's random numbers. The same match seed gives the same ones."""
        return Random(self._seat_start.seed)

    @property
    def is_recording(self) -> bool:
        """Whether debug output is kept. Use it to skip costly work, never to choose an action."""
        return self._seat_debug is not None

    def log(self, *values: object) -> None:
        """Adds a line to the log as `print` does, but does nothing when nobody records."""
        if self._seat_debug is not None:
            print(*values)

    def watch(self, name: str, value: object) -> None:
        """Shows a named value in the inspector for this turn."""
        if self._seat_debug is not None:
            self._seat_debug(_abi.WATCH, _abi.encode(messages.Watch(name, str(value))))

    def draw(self, color: Color = WHITE) -> Painter:
        """Draws over the scene for this turn: `self.draw(agon.RED).circle(place, 30)`."""
        return UNSEEN if self._seat_debug is None else Painter(self._seat_debug, color)


AnyAgent = Agent[Any, Any, Any]
