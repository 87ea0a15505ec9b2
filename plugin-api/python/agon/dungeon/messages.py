"""Dungeon: what an agent is told, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass

# BEGIN GENERATED constants
ROUNDS = 50
"""A game ends after this many rounds."""
MAX_HEALTH = 20
MAX_INTELLIGENCE = 10
MAX_BASE = 3
# END GENERATED


# BEGIN GENERATED Stats
@dataclass(frozen=True)
class Stats:
    health: int
    """0 means that the player is out."""
    strength: int
    intelligence: int
    base: int
    """The level of the home base."""
    # END GENERATED

    @property
    def is_alive(self) -> bool:
        return self.health > 0


# BEGIN GENERATED State
@dataclass
class State:
    """The table as one player sees it. Nothing is hidden but the order of play."""

    round: int
    """From 1 to `ROUNDS`."""
    me: int
    players: list[Stats]
    """Everyone, those who are out included."""
    # END GENERATED

    @property
    def mine(self) -> Stats:
        """My own stats."""
        return self.players[self.me]

    @property
    def rivals(self) -> dict[int, Stats]:
        """The other players who are still in, by their index."""
        everyone = enumerate(self.players)
        return {index: stats for index, stats in everyone if index != self.me and stats.is_alive}


# BEGIN GENERATED the rest
class Action:
    """One of Rest, Train, Build, Attack."""


@dataclass
class Deed:
    """A turn that has been played."""

    by: int
    action: Action
    outcome: Outcome


@dataclass
class Observation:
    """Shown before each of a seat's turns. After a game's last turn it comes to all, as a
    notice.
    """

    game: int
    """The game of the match, from 1."""
    state: State
    recent: list[Deed]
    """This seat's previous turn in this game and every turn since, oldest first."""


class Outcome:
    """How the dice fell, for the player who acted. One of Passed, Failed, Won, Lost, Draw."""


@dataclass
class Settings:
    """The match's settings."""

    games: int = 1
    """Games in a match."""


@dataclass(frozen=True)
class Rest(Action):
    """On a check, gain 1 + base / 2 health."""


@dataclass(frozen=True)
class Train(Action):
    """On a check, gain 1 strength."""


@dataclass(frozen=True)
class Build(Action):
    """On a check, gain 1 base level."""


@dataclass(frozen=True)
class Attack(Action):
    """Battle a living player, who may be oneself."""

    target: int


@dataclass(frozen=True)
class Passed(Outcome):
    """The check passed."""


@dataclass(frozen=True)
class Failed(Outcome):
    """The check failed."""


@dataclass(frozen=True)
class Won(Outcome):
    """The defender lost this much health."""

    damage: int


@dataclass(frozen=True)
class Lost(Outcome):
    """The attacker lost this much health. A self-attack is always this or a draw."""

    damage: int


@dataclass(frozen=True)
class Draw(Outcome):
    pass


# END GENERATED
