"""Plays the strategies of the Axelrod library, as its `Match` does."""

from __future__ import annotations

import math
import sys
from typing import Any

from ...dilemma import Observation, Play, Player
from ..errors import Unplayable
from .adapter import Adapter, returned
from .dilemma import whole_where_possible

_HIDDEN_LENGTH = -1


def is_strategy(candidate: object) -> bool:
    """Whether it is a player's class, or a player, with a `strategy` of its own."""
    base = getattr(sys.modules.get("axelrod"), "Player", None)
    cls: Any = candidate if isinstance(candidate, type) else type(candidate)
    return isinstance(base, type) and issubclass(cls, base) and _plays(cls, base)


def _plays(cls: Any, base: Any) -> bool:
    return cls.strategy is not base.strategy


class AxelrodPlayer(Adapter, Player):
    """Each game of Agon's is one match of Axelrod's."""

    def __init__(self) -> None:
        self._axelrod = axelrod = sys.modules["axelrod"]
        self._actions = {Play.GIVE: axelrod.Action.C, Play.TAKE: axelrod.Action.D}
        subject, settings = type(self).subject, self.settings
        self._player = subject() if isinstance(subject, type) else subject.clone()
        reward, sucker, temptation, punishment = whole_where_possible(settings.payoffs)
        length = _HIDDEN_LENGTH if settings.spread else settings.rounds
        self._attributes = {
            "length": math.inf if settings.end_chance else length,
            "game": axelrod.Game(r=reward, s=sucker, t=temptation, p=punishment),
            "noise": settings.noise,
        }

    def act(self, seen: Observation) -> Play:
        if seen.last is None:
            self._start_game()
        else:
            self.notice(seen)
        action = self._player.strategy(self._opponent)
        if not isinstance(action, self._axelrod.Action):
            raise Unplayable(f"{returned(self._player.strategy, action)}, not Action.C or Action.D")
        return Play.GIVE if action is self._axelrod.Action.C else Play.TAKE

    def notice(self, seen: Observation) -> None:
        if seen.last is not None:
            mine, theirs = self._actions[seen.last.mine], self._actions[seen.last.theirs]
            self._player.update_history(mine, theirs)
            self._opponent.update_history(theirs, mine)

    def _start_game(self) -> None:
        # A strategy sees nothing of its opponent but the history.
        self._opponent = self._axelrod.Player()
        self._player.reset()
        try:
            self._player.set_match_attributes(**self._attributes)
        except ValueError:
            # A zero-determinant strategy, or a team with one, exists only for some payoffs.
            self._attributes["game"] = self._axelrod.DefaultGame
            self._player.set_match_attributes(**self._attributes)
            type(self).warn("it refuses these payoffs, so it plays as if they were 3,0,5,1")
        self._player.set_seed(self.random.below(2**32))
