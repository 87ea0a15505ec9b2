"""The course's module of this name: plain records of a game, with no battle logic."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import Any

from ...comprpg.messages import ACTIVE_PLACES, TEAM_SIZE, Character, Fighter
from .comprpg_data import all_characters as all_characters
from .comprpg_data import all_items as all_items
from .comprpg_data import character_record

N_PLAYERS = 2
N_CHARACTERS = TEAM_SIZE
MONEY_MIN_MAX = (20, 60)
ELECTRICITY_MIN_MAX = (40, 50)

NAME = "name"
HEALTH = "health"
DEFENCE = "defence"
DEFEATED = "defeated"
EFFECTS = "effects"
MAX_HEALTH = "max_health"


@dataclass
class Player:
    player_id: int
    characters: list[dict[str, Any]]
    money: int
    electricity: int
    active_characters: list[str] = field(default_factory=list)
    items: list[dict[str, Any]] = field(default_factory=list)
    n_active: int = ACTIVE_PLACES

    def __post_init__(self) -> None:
        # Either may be given as `None`.
        self.active_characters = self.active_characters or []
        self.items = self.items or []

    def get_character(self, name: str) -> dict[str, Any] | None:
        return next((each for each in self.characters if each[NAME] == name), None)


@dataclass
class Game:
    players: list[Player] = field(default_factory=list)
    turn: int = 0
    history: list[list[tuple[Any, ...]]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.players = self.players or [_deal(player_id) for player_id in range(N_PLAYERS)]
        self.history = self.history or []


def fighter_record(fighter: Fighter) -> dict[str, Any]:
    running = {"damage": fighter.boost, "protect": fighter.guard}
    return {
        **character_record(fighter.character),
        HEALTH: fighter.health,
        DEFENCE: fighter.protection,
        DEFEATED: fighter.is_defeated,
        EFFECTS: [
            {kind: effect.amount, "turns": effect.turns}
            for kind, effect in running.items()
            if effect
        ],
    }


def _deal(player_id: int) -> Player:
    team = random.sample(list(Character), N_CHARACTERS)
    fighters = [Fighter(character, character.starting_health, 0) for character in team]
    money, electricity = random.randint(*MONEY_MIN_MAX), random.randint(*ELECTRICITY_MIN_MAX)
    return Player(player_id, list(map(fighter_record, fighters)), money, electricity)
