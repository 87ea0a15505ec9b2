"""`PDBot`, `strategy` and `move` are called as their own harnesses call them."""

import pytest
from seat import loaded

BODY = """
    def init(self):
        self.last = "give 2"
    def get_play(self):
        return self.last
    def make_play(self, play):
        self.last = play
"""
BASE = """
from abc import ABCMeta, abstractmethod
class PDBot:
    __metaclass__ = ABCMeta
    @abstractmethod
    def get_play(self):
        pass
    @abstractmethod
    def make_play(self, play):
        pass
"""
PLAIN_BASE = "class PDBot:\n  def get_play(self): pass\n  def make_play(self, play): pass\n"


@pytest.mark.parametrize(
    "heading",
    [
        "from pdbot import PDBot\nclass Echo(PDBot):",
        "from PDbot import PDBot\nclass Echo(PDBot):",
        "from PDBot import *\nclass Echo(PDBot):",
        "from .pdbot import PDBot\nclass Echo(PDBot):",
        "from bots.pd_bot import PDBot\nclass Echo(PDBot):",
        "import pdbot\nclass Echo(pdbot.PDBot):",
        "class Echo(PDBot):",
        "class Echo:",
        BASE + "class Echo(PDBot):",
        PLAIN_BASE + "class Echo(PDBot):",
    ],
)
def test_every_way_of_getting_the_base_class(heading):
    with loaded(heading + BODY, "Echo_12345678.py") as seat:
        assert seat.names() == ["echo"]
        assert seat.create().play("dcd") == "cdc"
        assert seat.faults == seat.warnings == []


def test_an_own_copy_of_the_base_is_used_and_is_no_agent():
    source = "from pdbot import PDBot, EXTRA\nclass Echo(PDBot):" + BODY
    with loaded(source, pdbot=BASE + "EXTRA = 1") as seat:
        assert seat.create().play("dc") == "cd"
    for base in (BASE, PLAIN_BASE):
        with loaded(base, "pdbot.py") as seat:
            assert seat.names() == seat.faults == []


def test_a_lone_class_that_cannot_be_built_says_why():
    with loaded(BASE + "class Half(PDBot):\n  def get_play(self): pass") as seat:
        assert seat.names() == ["half"]
        assert "abstract class Half" in seat.create().faults[0]


def test_each_class_is_an_agent_and_the_files_own_is_first():
    source = "".join(f"class {name}(PDBot):{BODY}" for name in ("Aa", "aa", "Mine", "Bb"))
    source += "class Needy(Aa):\n    def __init__(self, depth): pass\nAlias = Bb\n"
    with loaded(source, "Mine_20412345.py") as seat:
        assert seat.names() == ["mine", "aa", "aa-2", "bb"]


def test_a_pdbot_is_built_once_and_told_of_each_game_and_each_play(capsys):
    source = """
        class Spy(PDBot):
            def __init__(self): print "new",
            def init(self): print "init",
            def get_play(self):
                print "get",
                return "take 1"
            def make_play(self, play): print play,
    """
    with loaded(source) as seat:
        assert (seat.create().play("cd"), seat.play("d")) == ("dd", "d")
    assert capsys.readouterr().out.strip() == "new init get give 2 get take 1 init get take 1"


def test_a_pdbot_that_shows_emotions_plays():
    source = "class Echo(PDBot):" + BODY.replace("self.last\n", "self.last, 'happy'\n")
    with loaded(source.replace("self, play", "self, play, emotion")) as seat:
        assert seat.create().play("dcd") == "cdc"


def test_any_other_answer_is_a_give_with_one_warning():
    with loaded("class Bot(PDBot):\n  def get_play(self): return 'Take 1'") as seat:
        assert seat.create().play("ddd") == "ccc"
        assert seat.warnings == [
            "bot.py, line 2: `get_play` returned 'Take 1', "
            'not "give 2" or "take 1". That counts as a give'
        ]


def test_strategy_gets_a_fresh_array_and_its_memory(capsys):
    source = """
        def strategy(history, memory):
            print(history.dtype.kind, history.shape, history.tolist(), memory)
            history[:] = 7
            return 1, (memory or 0) + 1
    """
    with loaded(source, "myStrat.py") as seat:
        assert seat.names() == ["my-strat"]
        assert (seat.create().play("dcc"), seat.play("c")) == ("ccc", "c")
    assert capsys.readouterr().out.splitlines() == [
        "i (2, 0) [[], []] None",
        "i (2, 1) [[1], [0]] 1",
        "i (2, 2) [[1, 1], [0, 1]] 2",
        "i (2, 0) [[], []] None",
    ]


def test_strategy_sees_the_whole_of_a_long_game():
    source = "def strategy(history, memory):\n  return (history[1] == 0).sum() != 600, None"
    with loaded(source) as seat:
        assert seat.create().play("d" * 602) == "c" * 600 + "dc"


@pytest.mark.parametrize(
    ("move", "play"),
    [
        *[(move, "d") for move in ("'defect'", "'tell truth'", "0", "False", "None", "0.0")],
        *[(move, "c") for move in ("'cooperate'", "'Defect'", "''", "1", "True", "2")],
    ],
)
def test_the_moves_of_a_strategy(move, play):
    with loaded(f"def strategy(history, memory): return {move}, None") as seat:
        assert seat.create().play("c") == play


def test_a_strategy_that_forgets_its_memory_is_told():
    with loaded("def strategy(history, memory): return 1") as seat:
        assert seat.create().play("c") == ""
        assert seat.faults == ["bot.py, line 1: `strategy` returned 1, not a pair (move, memory)"]


def test_move_gets_strings_and_this_games_scores(capsys):
    source = """
        team_name = 'The Team'
        strategy_name = 'Sly'
        strategy_description = '''Betrays
            at once.'''
        def move(mine, theirs, my_score, their_score):
            print(repr((mine, theirs, my_score, their_score)))
            return 'b'
    """
    with loaded(source, "team4.py") as seat:
        [agent] = seat.describe()
        assert (agent.name, agent.author) == ("team4", "The Team")
        assert agent.description == "Sly: Betrays at once."
        assert (seat.create(payoffs="0,-500,100,-250").play("cdc"), seat.play("c")) == ("ddd", "d")
    assert capsys.readouterr().out.splitlines() == [
        "('', '', 0, 0)",
        "('b', 'c', 100, -500)",
        "('bb', 'cb', -150, -750)",
        "('', '', 0, 0)",
    ]


def test_a_move_with_other_parameters_is_told():
    with loaded("team_name = 'a'\ndef move(history): pass") as seat:
        assert seat.faults[0].startswith("bot.py: `move` must take four arguments")


@pytest.mark.parametrize(
    "source",
    ["def move(x, y): pass", "def move(x, y, dx, dy): pass", "strategy = 'a'", "AGENTS = ['a']"],
)
def test_a_helper_is_no_agent(source):
    with loaded(source) as seat:
        assert seat.names() == seat.faults == []
