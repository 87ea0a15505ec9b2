"""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m


def read_action(data: bytes, at: int) -> tuple[m.Action, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        return m.Rest(), at
    if tag == 1:
        return m.Train(), at
    if tag == 2:
        return m.Build(), at
    if tag == 3:
        attack_target = data[at]
        at += 1
        return m.Attack(attack_target), at
    raise ValueError(f"no Action has the number {tag}")


def write_action(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.Rest):
        out.append(0)
    elif isinstance(value, m.Train):
        out.append(1)
    elif isinstance(value, m.Build):
        out.append(2)
    elif isinstance(value, m.Attack):
        out.append(3)
        wire.write_u8(out, value.target, "Attack.target")
    else:
        raise wire.wrong(what, m.Action, value)


def read_deed(data: bytes, at: int) -> tuple[m.Deed, int]:
    its_by = data[at]
    at += 1
    its_action, at = read_action(data, at)
    its_outcome, at = read_outcome(data, at)
    return m.Deed(its_by, its_action, its_outcome), at


def write_deed(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Deed):
        raise wire.wrong(what, m.Deed, value)
    wire.write_u8(out, value.by, "Deed.by")
    write_action(out, value.action, "Deed.action")
    write_outcome(out, value.outcome, "Deed.outcome")


def read_observation(data: bytes, at: int) -> tuple[m.Observation, int]:
    its_game = data[at]
    at += 1
    if its_game > 127:
        its_game, at = wire.read_u32(data, at - 1)
    its_state, at = read_state(data, at)
    its_recent = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_recent_item, at = read_deed(data, at)
        its_recent.append(its_recent_item)
    return m.Observation(its_game, its_state, its_recent), at


def write_observation(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Observation):
        raise wire.wrong(what, m.Observation, value)
    wire.write_u32(out, value.game, "Observation.game")
    write_state(out, value.state, "Observation.state")
    for recent_item in wire.begin_list(out, value.recent, "Observation.recent"):
        write_deed(out, recent_item, "Observation.recent[...]")


def read_outcome(data: bytes, at: int) -> tuple[m.Outcome, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        return m.Passed(), at
    if tag == 1:
        return m.Failed(), at
    if tag == 2:
        won_damage, at = wire.read_i32(data, at)
        return m.Won(won_damage), at
    if tag == 3:
        lost_damage, at = wire.read_i32(data, at)
        return m.Lost(lost_damage), at
    if tag == 4:
        return m.Draw(), at
    raise ValueError(f"no Outcome has the number {tag}")


def write_outcome(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.Passed):
        out.append(0)
    elif isinstance(value, m.Failed):
        out.append(1)
    elif isinstance(value, m.Won):
        out.append(2)
        wire.write_i32(out, value.damage, "Won.damage")
    elif isinstance(value, m.Lost):
        out.append(3)
        wire.write_i32(out, value.damage, "Lost.damage")
    elif isinstance(value, m.Draw):
        out.append(4)
    else:
        raise wire.wrong(what, m.Outcome, value)


def read_state(data: bytes, at: int) -> tuple[m.State, int]:
    its_round = data[at]
    at += 1
    if its_round > 127:
        its_round, at = wire.read_u32(data, at - 1)
    its_me = data[at]
    at += 1
    its_players = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_players_item, at = read_stats(data, at)
        its_players.append(its_players_item)
    return m.State(its_round, its_me, its_players), at


def write_state(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.State):
        raise wire.wrong(what, m.State, value)
    wire.write_u32(out, value.round, "State.round")
    wire.write_u8(out, value.me, "State.me")
    for players_item in wire.begin_list(out, value.players, "State.players"):
        write_stats(out, players_item, "State.players[...]")


def read_stats(data: bytes, at: int) -> tuple[m.Stats, int]:
    its_health, at = wire.read_i32(data, at)
    its_strength, at = wire.read_i32(data, at)
    its_intelligence, at = wire.read_i32(data, at)
    its_base, at = wire.read_i32(data, at)
    return m.Stats(its_health, its_strength, its_intelligence, its_base), at


def write_stats(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Stats):
        raise wire.wrong(what, m.Stats, value)
    wire.write_i32(out, value.health, "Stats.health")
    wire.write_i32(out, value.strength, "Stats.strength")
    wire.write_i32(out, value.intelligence, "Stats.intelligence")
    wire.write_i32(out, value.base, "Stats.base")
