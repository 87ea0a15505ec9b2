"""The convention `play_comprpg(player, turn, active_opponents, history)`."""

from __future__ import annotations

import numbers
import reprlib
from typing import Any, TypeVar

from ... import comprpg
from ...comprpg._course import read_orders
from ...comprpg.messages import (
    ACTIVE_PLACES,
    Action,
    Attack,
    Character,
    Defend,
    Item,
    Loadout,
    Observation,
    Order,
    Phase,
    Setup,
    Swap,
    Turn,
    Use,
)
from .adapter import CourseAdapter, returned
from .comprpg_classes import Player, fighter_record
from .comprpg_data import item_record

Named = TypeVar("Named", Character, Item)

# A list, its actions, their targets, and one level to spare for an error to show.
_DEEPEST_ANSWER = 4


class ComprpgPlayer(CourseAdapter, comprpg.Player):
    """An answer that the game's messages cannot carry is explained in a warning.

    What is sent is then a move that does not exist, or else the other kind of action, so that the
    referee counts it as invalid.
    """

    def act(self, seen: Observation) -> Action:
        is_setup, side = seen.phase is Phase.SETUP, seen.me
        player = Player(
            seen.player,
            [fighter_record(fighter) for fighter in side.team],
            side.money,
            side.electricity,
            [character.title for character in side.active],
            [item_record(item) for item in side.items],
            ACTIVE_PLACES if is_setup else len(side.active),
        )
        opponents = [character.title for character in seen.opponents]
        history = [[_action_tuple(deed.order) for deed in deeds] for deeds in seen.history]
        answer = type(self).subject(player, 0 if is_setup else seen.turn, opponents, history)
        return self._setup(answer) if is_setup else self._turn(answer, seen)

    def _setup(self, answer: object) -> Action:
        parts = _plain(answer)
        try:
            if not isinstance(parts, list) or [type(part) for part in parts] != [list, list]:
                raise ValueError("turn 0 needs [names of two characters, names of items to buy]")
            active = [_named(Character, name) for name in parts[0]]
            return Setup(Loadout(active, [_named(Item, name) for name in parts[1]]))
        except ValueError as error:
            type(self).warn(f"{returned(type(self).subject, answer)}: {error}")
            return Turn([])

    def _turn(self, answer: object, seen: Observation) -> Action:
        actions = _plain(answer)
        if not isinstance(actions, list):
            type(self).warn(f"{returned(type(self).subject, answer)}, not a list of actions")
            return Setup(Loadout())
        orders, problems = read_orders(seen.me, seen.opponents, repr(actions))
        invents_move = not all(map(_exists, orders))
        # The referee finds the same problems in orders that say just what was written.
        if not problems or (not invents_move and actions == _written(orders)):
            return Turn(orders)
        type(self).warn("; ".join(problems))
        return Turn(orders) if invents_move else Setup(Loadout())


def _plain(value: Any, depth: int = 0) -> Any:
    """Lists, strings and numbers alone. A character's or an item's dict stands for its name."""
    if isinstance(value, dict) and "name" in value:
        value = value["name"]
    if isinstance(value, (list, tuple)) and depth < _DEEPEST_ANSWER:
        return [_plain(part, depth + 1) for part in value]
    if isinstance(value, numbers.Real) and float(value).is_integer():
        return int(float(value))
    return str(value) if isinstance(value, str) else reprlib.repr(value)


def _named(kind: type[Named], name: object) -> Named:
    for member in kind:
        if isinstance(name, str) and member.title.lower() == name.lower():
            return member
    raise ValueError(f"{reprlib.repr(name)} is no {kind.__name__.lower()}")


def _exists(order: Order) -> bool:
    if isinstance(order, Attack):
        return order.attack < len(order.actor.attacks)
    return not isinstance(order, Defend) or order.defence < len(order.actor.defences)


def _written(orders: list[Order]) -> Any:
    return _plain([_action_tuple(order) for order in orders])


def _action_tuple(order: Order) -> tuple[Any, ...]:
    actor = order.actor
    if isinstance(order, Attack):
        name, damage, most_targets, cost, _ = actor.attacks[order.attack]
        targets = [target.title for target in order.targets]
        return (actor.title, "attack", name, damage, most_targets, cost, targets)
    if isinstance(order, Defend):
        return (actor.title, "defend", *actor.defences[order.defence])
    if isinstance(order, Use):
        return (actor.title, "item", order.item.title)
    assert isinstance(order, Swap)
    return (actor.title, "swap", order.incoming.title)
