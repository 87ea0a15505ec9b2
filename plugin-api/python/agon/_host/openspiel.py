"""OpenSpiel's games as Agon's. It uses only what any game's author can.

Agon makes `openspiel:NAME` of this file's text and a last line that calls `rules_of`.
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from typing import Any

import pyspiel

import agon
from agon.game import Canvas, Rules

MOST_SEATS = 16
SEAT_COUNT_KEYS = ("players", "num_players", "numPlayers")
SEED_KEYS = ("rng_seed", "seed")
_GameType = pyspiel.GameType


class OpenSpielRules(Rules):
    """Chance is drawn here, so that a state is always one in which some seat moves, or the end."""

    short_name: str
    defaults: dict[str, Any]
    tensor = agon.flag(False, "Also show agents the observation as a list of numbers")

    def __init__(self) -> None:
        given = {key: getattr(self, f"_{key}") for key in self.defaults}
        parameters = {key: value for key, value in given.items() if value != self.defaults[key]}
        for key in given.keys() - parameters.keys():
            if key in SEAT_COUNT_KEYS and self.seats != (self.seat_count,) * 2:
                parameters[key] = self.seat_count
            elif key in SEED_KEYS:
                parameters[key] = random.randrange(2**31)
        self.game = pyspiel.load_game(self.short_name, parameters)
        if self.game.num_players() != self.seat_count:
            wanted = self.game.num_players()
            raise ValueError(f"these settings are for {wanted} seats, not {self.seat_count}")
        self.kind = self.game.get_type()
        self.state = self.game.new_initial_state()
        self._draw_lots()

    def to_move(self) -> Iterable[int] | int | None:
        if self.state.is_terminal():
            return None
        if self.state.is_simultaneous_node():
            return [seat for seat in range(self.seat_count) if self.state.legal_actions(seat)]
        return int(self.state.current_player())

    def moves(self, seat: int) -> Iterable[int]:
        actions: list[int] = self.state.legal_actions(seat)
        return actions

    def play_all(self, moves: dict[int, int]) -> None:
        if self.state.is_simultaneous_node():
            seats = range(self.seat_count)
            self.state.apply_actions([moves.get(seat, pyspiel.INVALID_ACTION) for seat in seats])
        else:
            self.state.apply_action(*moves.values())
        self._draw_lots()

    def score(self, seat: int) -> float:
        is_known = (
            self.state.is_terminal() or self.kind.reward_model == _GameType.RewardModel.REWARDS
        )
        return float(self.state.player_return(seat)) if is_known else 0.0

    def observe(self, seat: int) -> dict[str, Any]:
        view: dict[str, Any] = {"text": self._seen_by(seat)}
        if self.has_secrets and self.kind.provides_information_state_string:
            view["information_state"] = self.state.information_state_string(seat)
        if self.tensor and self.kind.provides_observation_tensor:
            view["tensor"] = self.state.observation_tensor(seat)
        elif self.tensor and self.kind.provides_information_state_tensor:
            view["tensor"] = self.state.information_state_tensor(seat)
        view["names"] = [self.describe(seat, action) for action in self.moves(seat)]
        return view

    def describe(self, seat: int, move: int) -> str:
        return str(self.state.action_to_string(seat, move))

    def draw(self, canvas: Canvas, viewer: int | None) -> None:
        if viewer is not None and self.has_secrets:
            canvas.lines(self._seen_by(viewer))
        elif self.state.is_terminal():
            canvas.lines(f"{self.state}\nHistory: {' '.join(map(str, self.state.history()))}")
        else:
            canvas.lines(self.state)

    def copy(self) -> OpenSpielRules:
        copied = object.__new__(type(self))
        vars(copied).update(vars(self), state=self.state.clone())
        return copied

    def _seen_by(self, seat: int) -> str:
        if self.kind.provides_observation_string:
            return str(self.state.observation_string(seat))
        if self.kind.provides_information_state_string:
            return str(self.state.information_state_string(seat))
        return "" if self.has_secrets else str(self.state)

    def _draw_lots(self) -> None:
        while self.state.is_chance_node():
            actions, chances = zip(*self.state.chance_outcomes())
            self.state.apply_action(random.choices(actions, chances)[0])


def _setting(key: str, default: object) -> object:
    about = f"OpenSpiel's parameter `{key}`"
    if isinstance(default, bool):
        return agon.flag(default, about)
    if isinstance(default, int):
        return agon.integer(default, -(2**31), 2**31 - 1, about)
    if isinstance(default, float):
        return agon.number(default, -1e300, 1e300, about)
    return agon.text(str(default), about)


def rules_of(short_name: str) -> type[Rules]:
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    kind = kinds[short_name]
    if not kind.default_loadable or kind.dynamics == _GameType.Dynamics.MEAN_FIELD:
        raise ValueError(f"{short_name} is made of other games or of a crowd, and cannot be played")
    defaults = {
        key: default
        for key, default in kind.parameter_specification.items()
        if isinstance(default, (bool, int, float, str))
    }
    seats = (pyspiel.load_game(short_name).num_players(),) * 2
    if any(key in defaults for key in SEAT_COUNT_KEYS):
        seats = (min(kind.min_num_players, seats[0]), min(kind.max_num_players, MOST_SEATS))
    declared = {
        "__doc__": f"{kind.long_name}, from OpenSpiel {pyspiel.__version__}.",
        "name": f"openspiel:{short_name}",
        "title": f"{kind.long_name} (OpenSpiel)",
        "seats": seats,
        "has_secrets": kind.information == _GameType.Information.IMPERFECT_INFORMATION,
        "short_name": short_name,
        "defaults": defaults,
    }
    # The underscore keeps a parameter from hiding a method, and is no part of the setting's key.
    settings = {f"_{key}": _setting(key, defaults[key]) for key in sorted(defaults)}
    return type("Game", (OpenSpielRules,), {**declared, **settings})
