"""Loading files from memory, naming their agents, and explaining their errors."""

import queue
import sys

import pytest
from seat import Seat, loaded

from agon._host import session
from agon._host.names import agent_name

ECHO = """
from agon.dilemma import Play, Player

class EchoBot(Player):
    def act(self, seen):
        return seen.last.theirs if seen.last else Play.GIVE
"""


def answering(expression: str, before: str = "") -> str:
    return f"{before}\ndef move(my_history, their_history, a, b):\n    return {expression}\n"


def test_an_agent_of_the_package_plays_and_the_main_block_does_not_run():
    with loaded(ECHO + "if __name__ == '__main__':\n    input()\n") as seat:
        assert seat.names() == ["echo-bot"]
        assert seat.create().play("ddc") == "cdd"
        assert seat.faults == seat.warnings == []


def test_an_imported_class_is_an_agent_only_if_it_is_listed():
    with loaded("from echo import EchoBot", echo=ECHO) as seat:
        assert seat.names() == seat.faults == []
    with loaded("from echo import EchoBot\nAGENTS = [EchoBot]", echo=ECHO) as seat:
        assert seat.names() == ["echo-bot"]
    with loaded(ECHO + "AGENTS = [EchoBot, 3]") as seat:
        assert seat.faults == ["bot.py: AGENTS holds 3, which is not an agent"]


@pytest.mark.parametrize(
    "statement",
    [
        "from helper import PLAY",
        "from .helper import PLAY",
        "from . import helper; PLAY = helper.PLAY",
        "from kit.inner import PLAY",
        "import kit; PLAY = kit.PLAY",
        "import bare.inner; PLAY = bare.inner.PLAY",
        "import importlib; PLAY = importlib.import_module('helper').PLAY",
        "from queue import PLAY",
    ],
)
def test_siblings_and_packages_are_imported(statement):
    value = "PLAY = 'b'"
    siblings = dict.fromkeys(["helper", "kit__inner", "bare__inner", "queue"], value)
    with loaded(answering("PLAY", statement), kit__init="from .inner import *", **siblings) as seat:
        assert (seat.create().play("c"), seat.faults) == ("d", [])
    assert sys.modules["queue"] is queue


def test_a_strategy_named_random_does_not_hide_the_module():
    source = answering("random.choice('b')", "import random")
    with loaded(source, "random.py") as seat:
        assert (seat.names(), seat.create().play("c")) == (["random"], "d")
    with loaded(source, random="raise Exception") as seat:
        assert seat.create().play("c") == "d"


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_other_line_ends_and_a_byte_order_mark_are_read(line_end):
    source = "\ufeff" + answering("'b'", "print 'old', \\\n  1").replace("\n", line_end)
    with loaded(source) as seat:
        assert seat.create().play("c") == "d"


def test_the_seed_decides_what_is_drawn_even_at_import():
    source = "import random, numpy.random\nfirst = random.random()\n" + answering(
        "'cb'[int(9 * first + 9 * random.random() + 9 * numpy.random.rand()) % 2]"
    )
    session.preload("numpy")
    games = []
    for seed in (1, 1, 2):
        seat = Seat({"bot.py": source}, bytes([seed] * 32))
        games.append(seat.create().play("c" * 40))
        seat.session.close()
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("JollyBot_20412345", "jolly-bot-20412345"),
        ("titForTat v2 (1)", "tit-for-tat-v2-1"),
        ("Zoë", "zoe"),
        ("策略", "agent"),
        ("Taken", "taken-2"),
        ("a" * 63 + "_b", "a" * 63),
        ("b" * 70, "b" * 62 + "-2"),
    ],
)
def test_names_are_kebab_case_short_and_distinct(text, name):
    assert agent_name(text, {"taken", "b" * 64}) == name


def test_a_traceback_has_the_authors_lines_and_no_others(capsys):
    helper = "import random\ndef pick(options):\n    return random.choice(options)"
    with loaded(answering("helper.pick([])", "import helper"), helper=helper) as seat:
        assert seat.create().play("cc") == ""
        assert len(seat.faults) == 1
        assert seat.faults[0].startswith("helper.py, line 3: IndexError: ")
    assert capsys.readouterr().err.splitlines()[:-1] == [
        "Traceback (most recent call last):",
        '  File "bot.py", line 3, in move',
        "    return helper.pick([])",
        '  File "helper.py", line 3, in pick',
        "    return random.choice(options)",
    ]


@pytest.mark.parametrize(
    ("source", "beginning"),
    [
        ("x = 1\nimport sys; sys.exit(0)", "bot.py, line 2: it calls exit()"),
        ("quit()", "bot.py, line 1: it calls exit()"),
        ("name = input('Who? ')", "bot.py, line 1: it asks for input"),
        ("print 1\nraw_input()", "bot.py, line 2: it asks for input"),
        ("def f():\n  f()\nf()", "bot.py, line 2: RecursionError: calls went"),
        ("import no_such_thing", "bot.py, line 1: ModuleNotFoundError: No module named"),
        ("x = 1\ndef f(:\n  pass", "bot.py, line 2: SyntaxError: "),
        ("print 'fine in 2'\n\nif x\n  pass", "bot.py, line 3: SyntaxError: "),
        ("x = f'{1}'\nprint(1, end='')\nif x\n  pass", "bot.py, line 3: SyntaxError: "),
        ("import agon\nprint 1", "bot.py, line 2: SyntaxError: Missing parentheses"),
        ("x = 1\n\0", "bot.py, line 2: SyntaxError: the file has a null character"),
        ("x = " + "-" * 100_000 + "1", "bot.py, line 1: SyntaxError: "),
        ("import broken", "broken.py, line 2: SyntaxError: "),
        ("raise KeyboardInterrupt", "bot.py, line 1: KeyboardInterrupt"),
        ("raise ValueError('two\\nlines \\ud800')", "bot.py, line 1: ValueError: two lines ?"),
        ("class E(Exception):\n  __str__ = None\nraise E", "bot.py, line 3: E"),
    ],
    ids=range(16),
)
def test_a_file_that_cannot_load_is_refused_with_its_line(source, beginning, capfd):
    with loaded(source, broken="x = 1\n)") as seat:
        assert seat.names() == []
        assert [fault[: len(beginning)] for fault in seat.faults] == [beginning]
    assert len(capfd.readouterr().err.splitlines()) < 10


def test_running_out_of_memory_is_left_to_the_shim():
    with loaded(answering("fail()", "def fail(): raise MemoryError")) as seat:
        seat.create()
        with pytest.raises(MemoryError):
            seat.play("c")
