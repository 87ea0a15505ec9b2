"""Games that come in a file of their own: write one with `Rules`, or play one as a `Player`."""

from ._canvas import Canvas
from ._player import Player, State
from ._rules import Rules

__all__ = ["Canvas", "Player", "Rules", "State"]
