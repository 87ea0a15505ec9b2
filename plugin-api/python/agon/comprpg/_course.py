"""Reads orders in the course's own form, with the validator of `agon comprpg validate`."""

from __future__ import annotations

from .. import _rules, _wire
from . import _codec
from .messages import Character, Order, Side


def read_orders(side: Side, opponents: list[Character], text: str) -> tuple[list[Order], list[str]]:
    """The orders in a list of action tuples, as far as they are known, and all that is wrong."""
    request = _rules.request("comprpg.read_orders")
    _codec.write_side(request, side, "the side")
    _wire.write_list(_codec.write_character, request, opponents, "the opponents")
    _wire.write_text(request, text, "the actions")
    reply = _rules.call(request)
    orders, at = _wire.read_list(_codec.read_order, reply, 0)
    return orders, _wire.read_list(_wire.read_text, reply, at)[0]
