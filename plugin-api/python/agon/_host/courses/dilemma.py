"""The three conventions for the dilemma: `PDBot`, `strategy` and `move`."""

from __future__ import annotations

import importlib
from typing import Any

from ...dilemma import Observation, Play, Player
from ..errors import Unplayable
from .adapter import CourseAdapter, accepts, returned

GIVE, TAKE = Play.GIVE, Play.TAKE

_FIRST_CAPACITY = 256


class PDBot:
    """The base class that the course hands out."""

    def init(self) -> None:
        """Called before each game."""

    def get_play(self) -> str:
        """Returns "give 2" or "take 1"."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `get_play`")

    def make_play(self, opponent_play: str) -> None:
        """Is told the opponent's play."""


class _WordPlayer(CourseAdapter, Player):
    """For a convention that has one word for each play."""

    _has_warned = False

    def neither(self, function: object, answer: object, words: str) -> Play:
        if not self._has_warned:
            self._has_warned = True
            type(self).warn(f"{returned(function, answer)}, not {words}. That counts as a give")
        return GIVE


class PDBotPlayer(_WordPlayer):
    def __init__(self) -> None:
        self._bot = type(self).subject()
        # In one version of the course a play came with an emotion, which this game does not have.
        make_play = self._bot.make_play
        self._emotion = () if accepts(make_play, 1) or not accepts(make_play, 2) else ("neutral",)

    def act(self, seen: Observation) -> Play:
        bot = self._bot
        if seen.last is not None:
            self.notice(seen)
        elif hasattr(bot, "init"):
            bot.init()
        answer = bot.get_play()
        if self._emotion and isinstance(answer, (tuple, list)) and answer:
            answer = answer[0]
        if isinstance(answer, str) and answer in ("give 2", "take 1"):
            return GIVE if answer == "give 2" else TAKE
        return self.neither(bot.get_play, answer, '"give 2" or "take 1"')

    def notice(self, seen: Observation) -> None:
        if seen.last is not None:
            self._bot.make_play("give 2" if seen.last.theirs is GIVE else "take 1", *self._emotion)


class MovePlayer(_WordPlayer):
    """`move(my_history, their_history, my_score, their_score)`."""

    def __init__(self) -> None:
        self._payoffs = whole_where_possible(self.settings.payoffs)

    def act(self, seen: Observation) -> Play:
        last = seen.last
        if last is None:
            self._mine = self._theirs = ""
            self._my_score = self._their_score = type(self._payoffs[0])(0)
        else:
            mine, theirs = last.mine is TAKE, last.theirs is TAKE
            self._mine += "cb"[mine]
            self._theirs += "cb"[theirs]
            self._my_score += self._payoffs[2 * mine + theirs]
            self._their_score += self._payoffs[2 * theirs + mine]
        move = type(self).subject
        answer = move(self._mine, self._theirs, self._my_score, self._their_score)
        if isinstance(answer, str) and answer in ("c", "b"):
            return GIVE if answer == "c" else TAKE
        return self.neither(move, answer, "'c' or 'b'")


class StrategyPlayer(CourseAdapter, Player):
    """`strategy(history, memory)`."""

    def __init__(self) -> None:
        try:
            self._numpy = importlib.import_module("numpy")
        except ImportError:
            why = "`strategy` is given a numpy array, and this Python has no numpy"
            raise Unplayable(why) from None
        self._history = self._numpy.zeros((2, _FIRST_CAPACITY), dtype=int)
        self._memory: Any = None

    def act(self, seen: Observation) -> Play:
        played, last = seen.round - 1, seen.last
        if last is None:
            self._memory = None
        else:
            if played > self._history.shape[1]:
                self._history = self._numpy.tile(self._history, 2)
            self._history[0, played - 1] = last.mine is GIVE
            self._history[1, played - 1] = last.theirs is GIVE
        strategy = type(self).subject
        answer = strategy(self._history[:, :played].copy(), self._memory)
        try:
            move, self._memory = answer
            gives = move not in ("defect", "tell truth") if isinstance(move, str) else bool(move)
        except (TypeError, ValueError):
            raise Unplayable(f"{returned(strategy, answer)}, not a pair (move, memory)") from None
        return GIVE if gives else TAKE


def whole_where_possible(payoffs: tuple[float, ...]) -> tuple[float, ...]:
    """Integers if all are whole, since Python 2 divides those differently."""
    return tuple(map(int, payoffs)) if all(pay == int(pay) for pay in payoffs) else payoffs
