"""`play_comprpg`, the course's two modules, and a lone `benefit`."""

import ast

import pytest
from seat import Seat, loaded

from agon.comprpg import _codec
from agon.comprpg.messages import (
    Action,
    Attack,
    Character,
    Deed,
    Defend,
    Effect,
    Fighter,
    Item,
    Loadout,
    Observation,
    Phase,
    Setup,
    Side,
    Swap,
    Turn,
    Use,
)

JAVA, CHARMER, LINUX = Character.JAVA_JUDGER, Character.C_CHARMER, Character.LINUX_LEGEND
BOT = Character.BINARY_BOT
TEAM = [Fighter(JAVA, 12, 1, boost=Effect(2, 2)), Fighter(CHARMER, 20, 0), Fighter(LINUX, 0, 0)]
SETUP = Observation(1, Phase.SETUP, 1, 1, Side(TEAM, [], 30, 44, 44), [], [])
PLAYED = [
    [Attack(BOT, 2, [JAVA, CHARMER]), Swap(LINUX, JAVA)],
    [Use(JAVA, Item.RAM_BOOST), Defend(CHARMER, 0)],
    [],
]
BATTLE = Observation(
    game=1,
    phase=Phase.BATTLE,
    player=1,
    turn=2,
    me=Side(TEAM, [JAVA, CHARMER], 10, 41, 44, [Item.DEBUGGING_TOOL]),
    opponents=[BOT],
    history=[[Deed(order, [], False) for order in orders] for orders in PLAYED],
)
HEADING = "def play_comprpg(player, turn, active_opponents, history):\n    "


def ask(seat: Seat, seen: Observation) -> Action:
    observation = bytearray()
    _codec.write_observation(observation, seen, "it")
    action = seat.create().decide(observation)
    assert action is not None, seat.faults
    return _codec.read_action(action, 0)[0]


def answer(expression: str, seen: Observation) -> tuple[Action, list[str]]:
    with loaded(f"{HEADING}return {expression}") as seat:
        return ask(seat, seen), seat.warnings


def test_it_is_shown_the_game_in_the_courses_form(capsys):
    with loaded(HEADING + "print((vars(player), turn, active_opponents, history))") as seat:
        assert [(agent.name, agent.game) for agent in seat.describe()] == [("bot", "comprpg")]
        ask(seat, SETUP)
        ask(seat, BATTLE)
    at_setup, in_battle = map(ast.literal_eval, capsys.readouterr().out.splitlines())
    assert at_setup[1:] == (0, [], [])
    player, turn, opponents, history = in_battle
    characters, [item] = player.pop("characters"), player.pop("items")
    assert player == {
        "player_id": 1,
        "money": 10,
        "electricity": 41,
        "active_characters": ["Java Judger", "C Charmer"],
        "n_active": 2,
    }
    assert characters[0] == {
        "name": "Java Judger",
        "max_health": 15,
        "attack_moves": [
            {"name": "Exception Eruption", "damage": 4, "target": 2, "cost": 3},
            {"name": "Object Oriented Obliteration", "damage": 6, "target": 1, "cost": 6},
        ],
        "defend_moves": [{"name": "Encapsulator", "protect": 5, "cost": 2}],
        "health": 12,
        "defence": 1,
        "defeated": False,
        "effects": [{"damage": 2, "turns": 2}],
    }
    assert characters[2]["defeated"]
    assert item.pop("description")
    assert item == {"name": "Debugging Tool", "price": 10, "protect": 2, "turns": 3}
    assert (turn, opponents) == (2, ["Binary Bot"])
    assert history == [
        [
            ("Binary Bot", "attack", "Assembly Attack", 2, 2, 1, ["Java Judger", "C Charmer"]),
            ("Linux Legend", "swap", "Java Judger"),
        ],
        [("Java Judger", "item", "RAM Boost"), ("C Charmer", "defend", "Compiler Crash", 3, 0)],
        [],
    ]


@pytest.mark.parametrize(
    "expression",
    [
        "[['Java Judger', 'C Charmer'], ['RAM Boost']]",
        "player.characters[:2], ({'name': 'ram boost'},)",
    ],
)
def test_a_setup_is_read(expression):
    assert answer(expression, SETUP) == (Setup(Loadout([JAVA, CHARMER], [Item.RAM_BOOST])), [])


@pytest.mark.parametrize(
    ("expression", "ending"),
    [
        ("None", "turn 0 needs [names of two characters, names of items to buy]"),
        ("[['Java Judger', 'Nobody'], []]", "'Nobody' is no character"),
        ("[['Java Judger', 'C Charmer'], [3]]", "3 is no item"),
    ],
)
def test_a_misshapen_setup_is_explained_and_invalid(expression, ending):
    action, [warning] = answer(expression, SETUP)
    assert (action, warning.rpartition(": ")[2]) == (Turn([]), ending)


def test_actions_are_read():
    attack = "('Java Judger', 'attack', 'Exception Eruption', 4, 2.0, 3, active_opponents)"
    orders = [Attack(JAVA, 0, [BOT]), Use(CHARMER, Item.DEBUGGING_TOOL)]
    assert answer(f"[{attack}, ['C Charmer', 'item', player.items[0]]]", BATTLE) == (
        Turn(orders),
        [],
    )


def test_a_well_written_but_invalid_list_is_left_to_the_referee():
    swap = "[('Java Judger', 'swap', 'Linux Legend')]"
    assert answer(swap, BATTLE) == (Turn([Swap(JAVA, LINUX)]), [])


@pytest.mark.parametrize(
    ("expression", "sentence"),
    [
        ("[('C Charmer', 'defend', 'Hide', 1, 0)]", "action 1: C Charmer has no defence"),
        ("[('C Charmer', 'defend', 'Compiler Crash', 9, 0)]", "protection and cost 3, 0, not 9, 0"),
        ("[('C Charmer', 'item')]", "should be (character, 'item', item)"),
        ("[None, object()]", "action 2: "),
        ("None", "`play_comprpg` returned None, not a list of actions"),
    ],
)
def test_a_miswritten_list_gets_the_validators_sentence_and_is_invalid(expression, sentence):
    action, [warning] = answer(expression, BATTLE)
    assert action in (Setup(Loadout()), Turn([Defend(CHARMER, 255)]))
    assert sentence in warning


def test_the_two_modules_are_ours_even_beside_a_copy():
    source = """
        import copy
        from comprpg_classes import *
        from comprpg_data import all_characters, all_items
        assert (len(all_characters), len(all_items), MAX_HEALTH) == (9, 6, "max_health")
        game = Game()
        assert game == copy.deepcopy(game) != Game() and repr(game).startswith("Game(")
        first, second = game.players
        assert second.player_id == 1 and len(first.characters) == N_CHARACTERS
        assert first.get_character(first.characters[1][NAME]) is first.characters[1]
        assert first.get_character("Nobody") is None
        made = Game([Player(0, [], 1, 2, None, None, 1)], 38, None)
        assert (made.players[0].items, made.players[0].n_active, made.history) == ([], 1, [])
    """
    with loaded(source, comprpg_data="all_items = []", comprpg_classes="raise Exception") as seat:
        assert seat.faults == []


def test_a_lone_benefit_is_an_agent_of_the_game_that_it_imports():
    benefit = "def benefit(state):\n    return 0"
    with loaded("from agon.dungeon import State\n" + benefit, "Zoë_12.py") as seat:
        assert [(agent.name, agent.game) for agent in seat.describe()] == [("zoe-12", "dungeon")]
    with loaded("from agon.comprpg import State\n" + benefit) as seat:
        assert isinstance(ask(seat, SETUP), Setup)
    with loaded(benefit) as seat:
        assert seat.faults[0].startswith("bot.py: `benefit` does not say which game")
