"""The course's module of this name: the roster, as lists of dicts."""

from __future__ import annotations

from typing import Any

from ...comprpg.messages import Character, Item

__all__ = ["all_characters", "all_items"]


def character_record(character: Character) -> dict[str, Any]:
    return {
        "name": character.title,
        "max_health": character.starting_health,
        "attack_moves": [
            {"name": name, "damage": damage, "target": most_targets, "cost": cost}
            for name, damage, most_targets, cost, _ in character.attacks
        ],
        "defend_moves": [
            {"name": name, "protect": protection, "cost": cost}
            for name, protection, cost in character.defences
        ],
    }


def item_record(item: Item) -> dict[str, Any]:
    health, electricity, boost, guard = item.benefit
    if boost:
        words, gives = "Adds {damage} damage for {turns} turns", {"damage": boost.amount}
    elif guard:
        words, gives = "Gives {protect} protection for {turns} turns", {"protect": guard.amount}
    elif health:
        words, gives = "Gives {health} health", {"health": health}
    else:
        words, gives = "Gives {electricity} electricity", {"electricity": electricity}
    if effect := boost or guard:
        gives["turns"] = effect.turns
    return {"name": item.title, "description": words.format(**gives), "price": item.price, **gives}


all_characters = [character_record(character) for character in Character]
all_items = [item_record(item) for item in Item]
