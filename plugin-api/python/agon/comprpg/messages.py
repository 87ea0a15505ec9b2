"""CompRPG: what an agent is told, what it answers, and the characters' and items' numbers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

# BEGIN GENERATED constants
TEAM_SIZE = 5
ACTIVE_PLACES = 2
MOST_TURNS = 100
"""After this many turns each, the greater share of the team's starting health wins."""
INVALID_LISTS_TO_FORFEIT = 3
"""This many invalid lists forfeit a game."""
BACKFIRE_CHANCE = 0.2
BACKFIRE_DAMAGE = 3
# END GENERATED


class AttackMove(NamedTuple):
    """One of a character's attacks."""

    title: str
    damage: int
    """Dealt in full to each target."""
    most_targets: int
    cost: int
    can_backfire: bool


class DefenceMove(NamedTuple):
    """One of a character's defences."""

    title: str
    protection: int
    cost: int


class Benefit(NamedTuple):
    """What an item does for its user. Each item gives one of these four."""

    health: int = 0
    electricity: int = 0
    boost: Effect | None = None
    """More damage from each attack."""
    guard: Effect | None = None
    """Protection afresh on each turn."""


class _Profile(NamedTuple):
    title: str
    starting_health: int
    attacks: tuple[AttackMove, ...]
    defences: tuple[DefenceMove, ...]


class _Ware(NamedTuple):
    title: str
    price: int
    benefit: Benefit


# BEGIN GENERATED Character
class Character(Enum):
    BINARY_BOT = 0
    PYTHON_PAL = 1
    NETWORK_NINJA = 2
    HTML_HERO = 3
    C_CHARMER = 4
    JAVA_JUDGER = 5
    HASKELL_HEROINE = 6
    HARDWARE_HACKER = 7
    LINUX_LEGEND = 8
    # END GENERATED

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name as people write it."""
        return _PROFILES[self.value].title

    @property
    def starting_health(self) -> int:
        return _PROFILES[self.value].starting_health

    @property
    def attacks(self) -> tuple[AttackMove, ...]:
        return _PROFILES[self.value].attacks

    @property
    def defences(self) -> tuple[DefenceMove, ...]:
        return _PROFILES[self.value].defences


# BEGIN GENERATED Item
class Item(Enum):
    REBOOT_IN_SAFE_MODE = 0
    SCREEN_REPAIR_KIT = 1
    RAM_BOOST = 2
    DEBUGGING_TOOL = 3
    BACKUP_BATTERY = 4
    USB_C_CHARGER = 5
    # END GENERATED

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name as people write it."""
        return _WARES[self.value].title

    @property
    def price(self) -> int:
        return _WARES[self.value].price

    @property
    def benefit(self) -> Benefit:
        return _WARES[self.value].benefit


# BEGIN GENERATED Fighter
@dataclass
class Fighter:
    """A character on a team."""

    character: Character
    health: int
    """0 is defeated."""
    protection: int
    """Absorbs damage. What is left lapses when the owner's next list is played."""
    boost: Effect | None = None
    """Adds to the damage of its attacks."""
    guard: Effect | None = None
    """Gives protection afresh on each turn."""
    # END GENERATED

    @property
    def is_defeated(self) -> bool:
        return self.health == 0


# BEGIN GENERATED Side
@dataclass
class Side:
    """One player's team and belongings."""

    team: list[Fighter] = field(default_factory=list)
    active: list[Character] = field(default_factory=list)
    """Empty at setup. A defeated character leaves it, and is not replaced."""
    money: int = 0
    electricity: int = 0
    starting_electricity: int = 0
    items: list[Item] = field(default_factory=list)
    invalid_lists: int = 0
    # END GENERATED

    def fighter(self, character: Character) -> Fighter:
        """A character of this team, with its health."""
        for fighter in self.team:
            if fighter.character is character:
                return fighter
        raise ValueError(f"{character} is not on this team")

    @property
    def active_fighters(self) -> list[Fighter]:
        return [self.fighter(character) for character in self.active]

    @property
    def bench(self) -> list[Fighter]:
        """Those who are not active, the defeated included."""
        return [fighter for fighter in self.team if fighter.character not in self.active]

    @property
    def health(self) -> int:
        """The whole team's health."""
        return sum(fighter.health for fighter in self.team)


# BEGIN GENERATED Order
class Order:
    """What one character does in a turn. One of Attack, Defend, Use, Swap."""

    # END GENERATED
    actor: Character


# BEGIN GENERATED the rest
class Action:
    """One of Setup, Turn."""


@dataclass
class Deed:
    """An order that was played, and what came of it."""

    order: Order
    dealt: list[int]
    """The health that each target of an attack lost."""
    backfired: bool


@dataclass
class Effect:
    amount: int
    turns: int
    """How many more of the owner's turns it covers."""


@dataclass
class Loadout:
    """Who starts, and what is bought."""

    active: list[Character] = field(default_factory=list)
    """Two of the team."""
    items: list[Item] = field(default_factory=list)


@dataclass
class Observation:
    """Shown at setup and before each turn. When a game ends it comes once more, as a notice.

    A match that plays on from a saved game may begin in `Phase.BATTLE`.
    """

    game: int
    """The game of the match, from 1."""
    phase: Phase
    player: int
    """0 moves first in this game, and 1 second."""
    turn: int
    """From 1. It rises when both have moved."""
    me: Side
    opponents: list[Character]
    """The active opponents. There are none at setup."""
    history: list[list[Deed]]
    """Every list played in this game, player 0's first. A pass is an empty list."""


class Phase(Enum):
    SETUP = 0
    """Answer with `Setup`."""
    BATTLE = 1
    """Answer with `Turn`."""
    WON = 2
    LOST = 3
    DRAWN = 4


@dataclass
class Settings:
    """The match's settings."""

    games: int = 2
    """Games in a match, two for each draw of teams."""


@dataclass
class Setup(Action):
    loadout: Loadout


@dataclass
class Turn(Action):
    """At most one order for each active character, played in this order. An empty list passes."""

    orders: list[Order]


@dataclass
class Attack(Order):
    """`attack` is a place in `Character.attacks`."""

    actor: Character
    attack: int
    targets: list[Character]


@dataclass
class Defend(Order):
    actor: Character
    defence: int


@dataclass
class Use(Order):
    actor: Character
    item: Item


@dataclass
class Swap(Order):
    actor: Character
    incoming: Character


# END GENERATED


# BEGIN GENERATED data
_PROFILES = (
    _Profile(
        "Binary Bot",
        20,
        (
            AttackMove("Binary Blast", 5, 1, 5, False),
            AttackMove("Keyboard Bash", 2, 1, 0, False),
            AttackMove("Assembly Attack", 2, 2, 1, False),
        ),
        (DefenceMove("Firewall", 2, 0),),
    ),
    _Profile(
        "Python Pal",
        22,
        (
            AttackMove("Syntax Strike", 4, 1, 3, False),
            AttackMove("Indentation Impact", 3, 1, 2, False),
            AttackMove("Commenting Crush", 1, 2, 0, False),
        ),
        (DefenceMove("Try-except Tactics", 5, 3), DefenceMove("Duck Type Dodge", 1, 0)),
    ),
    _Profile(
        "Network Ninja",
        15,
        (
            AttackMove("DDoS", 3, 1, 1, False),
            AttackMove("Code Injection", 10, 1, 15, True),
            AttackMove("Packet Sniffer", 1, 2, 0, False),
        ),
        (DefenceMove("Firewall", 2, 0), DefenceMove("VPN Tunnel", 5, 5)),
    ),
    _Profile(
        "HTML Hero",
        25,
        (
            AttackMove("Entity Eruption", 2, 2, 2, False),
            AttackMove("CSS Crusade", 3, 1, 2, False),
            AttackMove("JavaScript Jab", 1, 1, 0, False),
        ),
        (DefenceMove("Firewall", 2, 0), DefenceMove("Websafe Wand", 5, 5)),
    ),
    _Profile(
        "C Charmer",
        20,
        (
            AttackMove("Pointer Pinch", 1, 2, 0, False),
            AttackMove("Malloc Maul", 4, 1, 3, False),
            AttackMove("Segfault Slam", 2, 2, 2, False),
        ),
        (DefenceMove("Compiler Crash", 3, 0), DefenceMove("Buffer Overflow Block", 7, 5)),
    ),
    _Profile(
        "Java Judger",
        15,
        (
            AttackMove("Exception Eruption", 4, 2, 3, False),
            AttackMove("Object Oriented Obliteration", 6, 1, 6, False),
        ),
        (DefenceMove("Encapsulator", 5, 2),),
    ),
    _Profile(
        "Haskell Heroine",
        18,
        (AttackMove("Lambda Lunge", 3, 1, 0, False), AttackMove("Monadic Might", 5, 1, 2, False)),
        (DefenceMove("Functional Fortress", 5, 3), DefenceMove("Recursion Rebuff", 2, 0)),
    ),
    _Profile(
        "Hardware Hacker",
        25,
        (
            AttackMove("Harddrive Hit", 3, 1, 0, False),
            AttackMove("Overclocking Overload", 6, 1, 4, True),
            AttackMove("Power Surge", 2, 2, 0, False),
        ),
        (DefenceMove("Firewall", 2, 0), DefenceMove("Cable Disconnection", 5, 3)),
    ),
    _Profile(
        "Linux Legend",
        20,
        (
            AttackMove("Kernel Kick", 4, 1, 3, False),
            AttackMove("Bash Bonk", 2, 1, 0, False),
            AttackMove("Root Reckoning", 4, 2, 5, False),
        ),
        (DefenceMove("Firewall", 2, 0), DefenceMove("Sudo Shield", 5, 3)),
    ),
)
_WARES = (
    _Ware("Reboot in Safe Mode", 15, Benefit(health=5)),
    _Ware("Screen Repair Kit", 30, Benefit(health=10)),
    _Ware("RAM Boost", 10, Benefit(boost=Effect(2, 3))),
    _Ware("Debugging Tool", 10, Benefit(guard=Effect(2, 3))),
    _Ware("Backup Battery", 20, Benefit(electricity=10)),
    _Ware("USB-C Charger", 30, Benefit(electricity=20)),
)
# END GENERATED
