"""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m

_EACH_CHARACTER = tuple(m.Character)
_EACH_ITEM = tuple(m.Item)
_EACH_PHASE = tuple(m.Phase)


def read_action(data: bytes, at: int) -> tuple[m.Action, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        setup_loadout, at = read_loadout(data, at)
        return m.Setup(setup_loadout), at
    if tag == 1:
        turn_orders = []
        length, at = wire.read_u32(data, at)
        for _ in range(length):
            turn_orders_item, at = read_order(data, at)
            turn_orders.append(turn_orders_item)
        return m.Turn(turn_orders), at
    raise ValueError(f"no Action has the number {tag}")


def write_action(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.Setup):
        out.append(0)
        write_loadout(out, value.loadout, "Setup.loadout")
    elif isinstance(value, m.Turn):
        out.append(1)
        for orders_item in wire.begin_list(out, value.orders, "Turn.orders"):
            write_order(out, orders_item, "Turn.orders[...]")
    else:
        raise wire.wrong(what, m.Action, value)


def read_character(data: bytes, at: int) -> tuple[m.Character, int]:
    return _EACH_CHARACTER[data[at]], at + 1


def write_character(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Character):
        raise wire.wrong(what, m.Character, value)
    out.append(value._value_)


def read_deed(data: bytes, at: int) -> tuple[m.Deed, int]:
    its_order, at = read_order(data, at)
    its_dealt = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_dealt_item = data[at]
        at += 1
        if its_dealt_item > 127:
            its_dealt_item, at = wire.read_u32(data, at - 1)
        its_dealt.append(its_dealt_item)
    its_backfired = data[at] != 0
    at += 1
    return m.Deed(its_order, its_dealt, its_backfired), at


def write_deed(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Deed):
        raise wire.wrong(what, m.Deed, value)
    write_order(out, value.order, "Deed.order")
    for dealt_item in wire.begin_list(out, value.dealt, "Deed.dealt"):
        wire.write_u32(out, dealt_item, "Deed.dealt[...]")
    wire.write_bool(out, value.backfired, "Deed.backfired")


def read_effect(data: bytes, at: int) -> tuple[m.Effect, int]:
    its_amount = data[at]
    at += 1
    if its_amount > 127:
        its_amount, at = wire.read_u32(data, at - 1)
    its_turns = data[at]
    at += 1
    if its_turns > 127:
        its_turns, at = wire.read_u32(data, at - 1)
    return m.Effect(its_amount, its_turns), at


def write_effect(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Effect):
        raise wire.wrong(what, m.Effect, value)
    wire.write_u32(out, value.amount, "Effect.amount")
    wire.write_u32(out, value.turns, "Effect.turns")


def read_fighter(data: bytes, at: int) -> tuple[m.Fighter, int]:
    its_character = _EACH_CHARACTER[data[at]]
    at += 1
    its_health = data[at]
    at += 1
    if its_health > 127:
        its_health, at = wire.read_u32(data, at - 1)
    its_protection = data[at]
    at += 1
    if its_protection > 127:
        its_protection, at = wire.read_u32(data, at - 1)
    its_boost = None
    at += 1
    if data[at - 1]:
        its_boost, at = read_effect(data, at)
    its_guard = None
    at += 1
    if data[at - 1]:
        its_guard, at = read_effect(data, at)
    return m.Fighter(its_character, its_health, its_protection, its_boost, its_guard), at


def write_fighter(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Fighter):
        raise wire.wrong(what, m.Fighter, value)
    write_character(out, value.character, "Fighter.character")
    wire.write_u32(out, value.health, "Fighter.health")
    wire.write_u32(out, value.protection, "Fighter.protection")
    out.append(value.boost is not None)
    if value.boost is not None:
        write_effect(out, value.boost, "Fighter.boost")
    out.append(value.guard is not None)
    if value.guard is not None:
        write_effect(out, value.guard, "Fighter.guard")


def read_item(data: bytes, at: int) -> tuple[m.Item, int]:
    return _EACH_ITEM[data[at]], at + 1


def write_item(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Item):
        raise wire.wrong(what, m.Item, value)
    out.append(value._value_)


def read_loadout(data: bytes, at: int) -> tuple[m.Loadout, int]:
    its_active = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_active_item = _EACH_CHARACTER[data[at]]
        at += 1
        its_active.append(its_active_item)
    its_items = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_items_item = _EACH_ITEM[data[at]]
        at += 1
        its_items.append(its_items_item)
    return m.Loadout(its_active, its_items), at


def write_loadout(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Loadout):
        raise wire.wrong(what, m.Loadout, value)
    if len(vars(value)) > 2:
        raise wire.stray(value)
    for active_item in wire.begin_list(out, value.active, "Loadout.active"):
        write_character(out, active_item, "Loadout.active[...]")
    for items_item in wire.begin_list(out, value.items, "Loadout.items"):
        write_item(out, items_item, "Loadout.items[...]")


def read_observation(data: bytes, at: int) -> tuple[m.Observation, int]:
    its_game = data[at]
    at += 1
    if its_game > 127:
        its_game, at = wire.read_u32(data, at - 1)
    its_phase = _EACH_PHASE[data[at]]
    at += 1
    its_player = data[at]
    at += 1
    its_turn = data[at]
    at += 1
    if its_turn > 127:
        its_turn, at = wire.read_u32(data, at - 1)
    its_me, at = read_side(data, at)
    its_opponents = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_opponents_item = _EACH_CHARACTER[data[at]]
        at += 1
        its_opponents.append(its_opponents_item)
    its_history = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_history_item = []
        length, at = wire.read_u32(data, at)
        for _ in range(length):
            its_history_item_item, at = read_deed(data, at)
            its_history_item.append(its_history_item_item)
        its_history.append(its_history_item)
    return m.Observation(
        its_game,
        its_phase,
        its_player,
        its_turn,
        its_me,
        its_opponents,
        its_history,
    ), at


def write_observation(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Observation):
        raise wire.wrong(what, m.Observation, value)
    wire.write_u32(out, value.game, "Observation.game")
    write_phase(out, value.phase, "Observation.phase")
    wire.write_u8(out, value.player, "Observation.player")
    wire.write_u32(out, value.turn, "Observation.turn")
    write_side(out, value.me, "Observation.me")
    for opponents_item in wire.begin_list(out, value.opponents, "Observation.opponents"):
        write_character(out, opponents_item, "Observation.opponents[...]")
    for history_item in wire.begin_list(out, value.history, "Observation.history"):
        for history_item_item in wire.begin_list(out, history_item, "Observation.history[...]"):
            write_deed(out, history_item_item, "Observation.history[...][...]")


def read_order(data: bytes, at: int) -> tuple[m.Order, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        attack_actor = _EACH_CHARACTER[data[at]]
        at += 1
        attack_attack = data[at]
        at += 1
        attack_targets = []
        length, at = wire.read_u32(data, at)
        for _ in range(length):
            attack_targets_item = _EACH_CHARACTER[data[at]]
            at += 1
            attack_targets.append(attack_targets_item)
        return m.Attack(attack_actor, attack_attack, attack_targets), at
    if tag == 1:
        defend_actor = _EACH_CHARACTER[data[at]]
        at += 1
        defend_defence = data[at]
        at += 1
        return m.Defend(defend_actor, defend_defence), at
    if tag == 2:
        use_actor = _EACH_CHARACTER[data[at]]
        at += 1
        use_item = _EACH_ITEM[data[at]]
        at += 1
        return m.Use(use_actor, use_item), at
    if tag == 3:
        swap_actor = _EACH_CHARACTER[data[at]]
        at += 1
        swap_incoming = _EACH_CHARACTER[data[at]]
        at += 1
        return m.Swap(swap_actor, swap_incoming), at
    raise ValueError(f"no Order has the number {tag}")


def write_order(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.Attack):
        out.append(0)
        write_character(out, value.actor, "Attack.actor")
        wire.write_u8(out, value.attack, "Attack.attack")
        for targets_item in wire.begin_list(out, value.targets, "Attack.targets"):
            write_character(out, targets_item, "Attack.targets[...]")
    elif isinstance(value, m.Defend):
        out.append(1)
        write_character(out, value.actor, "Defend.actor")
        wire.write_u8(out, value.defence, "Defend.defence")
    elif isinstance(value, m.Use):
        out.append(2)
        write_character(out, value.actor, "Use.actor")
        write_item(out, value.item, "Use.item")
    elif isinstance(value, m.Swap):
        out.append(3)
        write_character(out, value.actor, "Swap.actor")
        write_character(out, value.incoming, "Swap.incoming")
    else:
        raise wire.wrong(what, m.Order, value)


def read_phase(data: bytes, at: int) -> tuple[m.Phase, int]:
    return _EACH_PHASE[data[at]], at + 1


def write_phase(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Phase):
        raise wire.wrong(what, m.Phase, value)
    out.append(value._value_)


def read_side(data: bytes, at: int) -> tuple[m.Side, int]:
    its_team = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_team_item, at = read_fighter(data, at)
        its_team.append(its_team_item)
    its_active = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_active_item = _EACH_CHARACTER[data[at]]
        at += 1
        its_active.append(its_active_item)
    its_money = data[at]
    at += 1
    if its_money > 127:
        its_money, at = wire.read_u32(data, at - 1)
    its_electricity = data[at]
    at += 1
    if its_electricity > 127:
        its_electricity, at = wire.read_u32(data, at - 1)
    its_starting_electricity = data[at]
    at += 1
    if its_starting_electricity > 127:
        its_starting_electricity, at = wire.read_u32(data, at - 1)
    its_items = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_items_item = _EACH_ITEM[data[at]]
        at += 1
        its_items.append(its_items_item)
    its_invalid_lists = data[at]
    at += 1
    if its_invalid_lists > 127:
        its_invalid_lists, at = wire.read_u32(data, at - 1)
    return m.Side(
        its_team,
        its_active,
        its_money,
        its_electricity,
        its_starting_electricity,
        its_items,
        its_invalid_lists,
    ), at


def write_side(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Side):
        raise wire.wrong(what, m.Side, value)
    if len(vars(value)) > 7:
        raise wire.stray(value)
    for team_item in wire.begin_list(out, value.team, "Side.team"):
        write_fighter(out, team_item, "Side.team[...]")
    for active_item in wire.begin_list(out, value.active, "Side.active"):
        write_character(out, active_item, "Side.active[...]")
    wire.write_u32(out, value.money, "Side.money")
    wire.write_u32(out, value.electricity, "Side.electricity")
    wire.write_u32(out, value.starting_electricity, "Side.starting_electricity")
    for items_item in wire.begin_list(out, value.items, "Side.items"):
        write_item(out, items_item, "Side.items[...]")
    wire.write_u32(out, value.invalid_lists, "Side.invalid_lists")
