"""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m

_EACH_ENDING = tuple(m.Ending)


def read_cell(data: bytes, at: int) -> tuple[m.Cell, int]:
    its_x, at = wire.read_i32(data, at)
    its_y, at = wire.read_i32(data, at)
    return m.Cell(its_x, its_y), at


def write_cell(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Cell):
        raise wire.wrong(what, m.Cell, value)
    wire.write_i32(out, value.x, "Cell.x")
    wire.write_i32(out, value.y, "Cell.y")


def read_ending(data: bytes, at: int) -> tuple[m.Ending, int]:
    return _EACH_ENDING[data[at]], at + 1


def write_ending(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Ending):
        raise wire.wrong(what, m.Ending, value)
    out.append(value._value_)


def read_guardians_view(data: bytes, at: int) -> tuple[m.GuardiansView, int]:
    its_progress, at = read_progress(data, at)
    its_map, at = read_map(data, at)
    its_exit, at = read_cell(data, at)
    its_mummies = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_mummies_item, at = read_senses(data, at)
        its_mummies.append(its_mummies_item)
    return m.GuardiansView(its_progress, its_map, its_exit, its_mummies), at


def write_guardians_view(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.GuardiansView):
        raise wire.wrong(what, m.GuardiansView, value)
    write_progress(out, value.progress, "GuardiansView.progress")
    write_map(out, value.map, "GuardiansView.map")
    write_cell(out, value.exit, "GuardiansView.exit")
    for mummies_item in wire.begin_list(out, value.mummies, "GuardiansView.mummies"):
        write_senses(out, mummies_item, "GuardiansView.mummies[...]")


def read_hero_view(data: bytes, at: int) -> tuple[m.HeroView, int]:
    its_progress, at = read_progress(data, at)
    its_position, at = read_point(data, at)
    its_health = data[at]
    at += 1
    if its_health > 127:
        its_health, at = wire.read_u32(data, at - 1)
    its_map, at = read_map(data, at)
    its_mummies = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_mummies_item, at = read_point(data, at)
        its_mummies.append(its_mummies_item)
    its_ankhs = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_ankhs_item, at = read_cell(data, at)
        its_ankhs.append(its_ankhs_item)
    its_needs_treasure = data[at] != 0
    at += 1
    its_treasure = None
    at += 1
    if data[at - 1]:
        its_treasure, at = read_cell(data, at)
    its_exit = None
    at += 1
    if data[at - 1]:
        its_exit, at = read_cell(data, at)
    return m.HeroView(
        its_progress,
        its_position,
        its_health,
        its_map,
        its_mummies,
        its_ankhs,
        its_needs_treasure,
        its_treasure,
        its_exit,
    ), at


def write_hero_view(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.HeroView):
        raise wire.wrong(what, m.HeroView, value)
    write_progress(out, value.progress, "HeroView.progress")
    write_point(out, value.position, "HeroView.position")
    wire.write_u32(out, value.health, "HeroView.health")
    write_map(out, value.map, "HeroView.map")
    for mummies_item in wire.begin_list(out, value.mummies, "HeroView.mummies"):
        write_point(out, mummies_item, "HeroView.mummies[...]")
    for ankhs_item in wire.begin_list(out, value.ankhs, "HeroView.ankhs"):
        write_cell(out, ankhs_item, "HeroView.ankhs[...]")
    wire.write_bool(out, value.needs_treasure, "HeroView.needs_treasure")
    out.append(value.treasure is not None)
    if value.treasure is not None:
        write_cell(out, value.treasure, "HeroView.treasure")
    out.append(value.exit is not None)
    if value.exit is not None:
        write_cell(out, value.exit, "HeroView.exit")


def read_map(data: bytes, at: int) -> tuple[m.Map, int]:
    its_width, at = wire.read_i32(data, at)
    its_height, at = wire.read_i32(data, at)
    its_walls, at = wire.read_bytes(data, at)
    its_hidden, at = wire.read_bytes(data, at)
    return m.Map(its_width, its_height, its_walls, its_hidden), at


def write_map(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Map):
        raise wire.wrong(what, m.Map, value)
    wire.write_i32(out, value.width, "Map.width")
    wire.write_i32(out, value.height, "Map.height")
    wire.write_bytes(out, value.walls, "Map.walls")
    wire.write_bytes(out, value.hidden, "Map.hidden")


def read_order(data: bytes, at: int) -> tuple[m.Order, int]:
    its_steer, at = read_point(data, at)
    its_state, at = wire.read_text(data, at)
    its_color_0 = data[at]
    at += 1
    its_color_1 = data[at]
    at += 1
    its_color_2 = data[at]
    at += 1
    its_color_3 = data[at]
    at += 1
    its_color = (its_color_0, its_color_1, its_color_2, its_color_3)
    return m.Order(its_steer, its_state, its_color), at


def write_order(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Order):
        raise wire.wrong(what, m.Order, value)
    write_point(out, value.steer, "Order.steer")
    wire.write_text(out, value.state, "Order.state")
    color_parts = wire.parts(value.color, 4, "Order.color")
    wire.write_u8(out, color_parts[0], "Order.color[0]")
    wire.write_u8(out, color_parts[1], "Order.color[1]")
    wire.write_u8(out, color_parts[2], "Order.color[2]")
    wire.write_u8(out, color_parts[3], "Order.color[3]")


def read_point(data: bytes, at: int) -> tuple[m.Point, int]:
    (its_x,) = wire.unpack_f64(data, at)
    at += 8
    (its_y,) = wire.unpack_f64(data, at)
    at += 8
    return m.Point(its_x, its_y), at


def write_point(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Point):
        raise wire.wrong(what, m.Point, value)
    if len(vars(value)) > 2:
        raise wire.stray(value)
    wire.write_f64(out, value.x, "Point.x")
    wire.write_f64(out, value.y, "Point.y")


def read_progress(data: bytes, at: int) -> tuple[m.Progress, int]:
    its_game = data[at]
    at += 1
    if its_game > 127:
        its_game, at = wire.read_u32(data, at - 1)
    its_tick = data[at]
    at += 1
    if its_tick > 127:
        its_tick, at = wire.read_u32(data, at - 1)
    its_ankh_ticks = data[at]
    at += 1
    if its_ankh_ticks > 127:
        its_ankh_ticks, at = wire.read_u32(data, at - 1)
    its_ending = None
    at += 1
    if data[at - 1]:
        its_ending = _EACH_ENDING[data[at]]
        at += 1
    return m.Progress(its_game, its_tick, its_ankh_ticks, its_ending), at


def write_progress(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Progress):
        raise wire.wrong(what, m.Progress, value)
    wire.write_u32(out, value.game, "Progress.game")
    wire.write_u32(out, value.tick, "Progress.tick")
    wire.write_u32(out, value.ankh_ticks, "Progress.ankh_ticks")
    out.append(value.ending is not None)
    if value.ending is not None:
        write_ending(out, value.ending, "Progress.ending")


def read_senses(data: bytes, at: int) -> tuple[m.Senses, int]:
    its_position, at = read_point(data, at)
    its_hero = None
    at += 1
    if data[at - 1]:
        its_hero, at = read_point(data, at)
    its_sees = data[at] != 0
    at += 1
    return m.Senses(its_position, its_hero, its_sees), at


def write_senses(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Senses):
        raise wire.wrong(what, m.Senses, value)
    write_point(out, value.position, "Senses.position")
    out.append(value.hero is not None)
    if value.hero is not None:
        write_point(out, value.hero, "Senses.hero")
    wire.write_bool(out, value.sees, "Senses.sees")
