"""The prisoner's dilemma: what an agent is told, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum


# BEGIN GENERATED Play
class Play(Enum):
    """One seat's choice in one round."""

    GIVE = 0
    """Cooperate: at the default payoffs, the other gains 2."""
    TAKE = 1
    """Defect: at the default payoffs, gain 1 yourself."""
    # END GENERATED

    @property
    def opposite(self) -> Play:
        """The other play."""
        return Play.TAKE if self is Play.GIVE else Play.GIVE


# BEGIN GENERATED Settings
@dataclass
class Settings:
    """The match's settings."""

    games: int = 5
    """Games in a match."""
    rounds: int = 15
    """Average rounds in a game."""
    spread: int = 3
    """A game is up to this much longer or shorter."""
    noise: float = 0.0
    """Chance that a play is flipped."""
    end_chance: float = 0.0
    """Chance after each round that the game ends early."""
    payoffs: tuple[float, ...] = (2.0, 0.0, 3.0, 1.0)
    """R,S,T,P: for both giving, giving alone, taking alone, both taking."""
    # END GENERATED

    def pay(self, mine: Play, theirs: Play) -> float:
        """What a round pays the seat that played `mine`."""
        return self.payoffs[2 * mine.value + theirs.value]


# BEGIN GENERATED the rest
@dataclass
class Observation:
    """Shown before each round. After a game's last round it comes once more, as a notice."""

    game: int
    """The game of the match, from 1."""
    round: int
    """The round to play, from 1. In a notice, one more than the game's length."""
    last: Round | None = None
    """The previous round of this game. `None` means that a game is starting."""


@dataclass
class Round:
    """Both plays of a round, as they came out after noise."""

    mine: Play
    theirs: Play


# END GENERATED
