"""Looking ahead in CompRPG. What is valid, and what it does, come from the referee's own rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from .. import _rules, _wire
from . import _codec
from .messages import Character, Loadout, Observation, Order, Side


@dataclass
class State:
    """Both sides of a battle. It is `me` who moves next."""

    me: Side
    opponent: Side

    @staticmethod
    def of(seen: Observation) -> State:
        """The battle as far as the history reveals it.

        The opponent's side has only the characters that have appeared, and their health is exact.
        Its electricity is a guess, and it has no items.
        """
        request = _rules.request("comprpg.opponent")
        _codec.write_observation(request, seen, "the observation")
        return State(seen.me, _codec.read_side(_rules.call(request), 0)[0])

    @property
    def flipped(self) -> State:
        """The same battle from the opponent's side, for working out the reply."""
        return State(self.opponent, self.me)


class Branch(NamedTuple):
    """One way that a list of orders can turn out."""

    chance: float
    state: State
    """The battle afterwards, still from the mover's side."""


def _request(name: str, position: Observation | State, orders: Sequence[Order]) -> bytearray:
    request = _rules.request(name)
    opponents = position.opponent.active if isinstance(position, State) else position.opponents
    _codec.write_side(request, position.me, "my side")
    _wire.write_list(_codec.write_character, request, opponents, "the opponents")
    _wire.write_list(_codec.write_order, request, orders, "the orders")
    return request


def legal_orders(
    position: Observation | State, actor: Character, after: Sequence[Order] = ()
) -> list[Order]:
    """The orders that `actor` may be given, after those that are already on the list."""
    request = _request("comprpg.legal_orders", position, after)
    _codec.write_character(request, actor, "the actor")
    return _wire.read_list(_codec.read_order, _rules.call(request), 0)[0]


def legal_lists(position: Observation | State) -> list[list[Order]]:
    """Every valid list of orders for this turn, the shortest first."""
    reply = _rules.call(_request("comprpg.legal_lists", position, ()))
    orders, at = _wire.read_list(_codec.read_order, reply, 0)
    lists, _ = _wire.read_list(partial(_wire.read_list, _wire.read_u32), reply, at)
    return [[orders[place] for place in places] for places in lists]


def electricity_after(position: Observation | State, orders: Sequence[Order]) -> int:
    """What these orders leave to spend."""
    return _wire.read_u32(_rules.call(_request("comprpg.electricity", position, orders)), 0)[0]


def problems(position: Observation | State, answer: Sequence[Order] | Loadout) -> list[str]:
    """Everything wrong with a list of orders or a loadout, in words. None means it is valid."""
    if isinstance(answer, Loadout):
        request = _rules.request("comprpg.loadout_problems")
        _codec.write_side(request, position.me, "my side")
        _codec.write_loadout(request, answer, "the loadout")
    else:
        request = _request("comprpg.problems", position, answer)
    return _wire.read_list(_wire.read_text, _rules.call(request), 0)[0]


def outcomes(state: State, orders: Sequence[Order]) -> list[Branch]:
    """Every way that my orders can turn out, with its chance. Only backfires are left to chance.

    Invalid orders are a `ValueError` that says why.
    """
    request = _rules.request("comprpg.outcomes")
    _codec.write_side(request, state.me, "my side")
    _codec.write_side(request, state.opponent, "the opponent's side")
    _wire.write_list(_codec.write_order, request, orders, "the orders")
    return _wire.read_list(_read_branch, _rules.call(request), 0)[0]


def _read_branch(data: bytes, at: int) -> tuple[Branch, int]:
    chance, at = _wire.read_f64(data, at)
    me, at = _codec.read_side(data, at)
    opponent, at = _codec.read_side(data, at)
    return Branch(chance, State(me, opponent)), at
