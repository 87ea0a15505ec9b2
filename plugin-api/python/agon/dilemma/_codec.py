"""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m

_EACH_PLAY = tuple(m.Play)


def read_observation(data: bytes, at: int) -> tuple[m.Observation, int]:
    its_game = data[at]
    at += 1
    if its_game > 127:
        its_game, at = wire.read_u32(data, at - 1)
    its_round = data[at]
    at += 1
    if its_round > 127:
        its_round, at = wire.read_u32(data, at - 1)
    its_last = None
    at += 1
    if data[at - 1]:
        its_last, at = read_round(data, at)
    return m.Observation(its_game, its_round, its_last), at


def write_observation(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Observation):
        raise wire.wrong(what, m.Observation, value)
    wire.write_u32(out, value.game, "Observation.game")
    wire.write_u32(out, value.round, "Observation.round")
    out.append(value.last is not None)
    if value.last is not None:
        write_round(out, value.last, "Observation.last")


def read_play(data: bytes, at: int) -> tuple[m.Play, int]:
    return _EACH_PLAY[data[at]], at + 1


def write_play(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Play):
        raise wire.wrong(what, m.Play, value)
    out.append(value._value_)


def read_round(data: bytes, at: int) -> tuple[m.Round, int]:
    its_mine = _EACH_PLAY[data[at]]
    at += 1
    its_theirs = _EACH_PLAY[data[at]]
    at += 1
    return m.Round(its_mine, its_theirs), at


def write_round(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Round):
        raise wire.wrong(what, m.Round, value)
    write_play(out, value.mine, "Round.mine")
    write_play(out, value.theirs, "Round.theirs")
