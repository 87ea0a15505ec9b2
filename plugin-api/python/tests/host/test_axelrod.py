"""Axelrod's strategies play in a seat as they do in its own `Match`."""

import sys

import pytest
from seat import loaded

from agon._host import session

THEIRS = "cccdcddcccdddccdcdccccdddcdcdccccccdcddd" * 2
OWN_RULES = {"payoffs": "3,0,5,1", "rounds": str(len(THEIRS)), "spread": "0"}
# Between them they use the length, the payoffs, scipy, data files, a transformer and a team.
SAMPLE = """
    Adaptive BackStabber EvolvedANN EvolvedFSM16 EvolvedLookerUp2_2_2 FirstByDowning
    FirstBySteinAndRapoport MetaHunter SecondByBorufsen ContriteTitForTat OmegaTFT
"""


@pytest.fixture(scope="module", autouse=True)
def axelrod():
    session.preload("axelrod")
    return sys.modules["axelrod"]


def listing(*entries: str) -> str:
    return f"from axelrod import *\nAGENTS = [{', '.join(entries)}]"


@pytest.mark.parametrize("name", SAMPLE.split())
def test_a_strategy_makes_the_moves_that_it_makes_in_a_match(name, axelrod):
    player = getattr(axelrod, name)()
    assert not axelrod.Classifiers["stochastic"](player)
    script = axelrod.MockPlayer(axelrod.action.str_to_actions(THEIRS.upper()))
    rounds = axelrod.Match((player, script), turns=len(THEIRS)).play()
    expected = "".join(str(mine) for mine, _ in rounds).lower()
    with loaded(listing(name)) as seat:
        assert seat.create(**OWN_RULES).play(THEIRS) == expected
        assert seat.faults == seat.warnings == []


def test_the_classes_that_a_file_defines_are_its_agents():
    source = """
        import axelrod as axl
        from axelrod import Action, TitForTat
        from axelrod.strategy_transformers import FlipTransformer
        class Base(axl.Player):
            pass
        class Sulker(Base):
            def strategy(self, opponent):
                return Action.D if opponent.defections else Action.C
        @FlipTransformer()
        class Contrary(TitForTat):
            pass
        class Wordy(Base):
            def strategy(self, opponent):
                return "C"
        Backwards = FlipTransformer()(axl.Grudger)
    """
    with loaded(source) as seat:
        assert seat.names() == ["sulker", "flipped-contrary", "wordy", "flipped-grudger"]
        assert (seat.create(0).play("cdcc"), seat.play("cc")) == ("ccdd", "cc")
        assert seat.create(1).play("cdc") == "ddc"
        assert seat.create(2).play("c") == ""
        assert seat.faults == ["bot.py, line 13: `strategy` returned 'C', not Action.C or Action.D"]


def test_every_strategy_gets_a_name_of_its_own_and_so_does_an_instance():
    with loaded(listing("*all_strategies", "Cycler('DDC')")) as seat:
        names = seat.names()
        assert len(set(names)) == 245
        assert {"tit-for-tat", "zd-extort2", "cycler-ddc-2"} <= set(names)
        assert seat.create(244).play("cccc") == "ddcd"


def test_chance_follows_the_seats_seed_and_differs_between_games():
    with loaded(listing("Random")) as seat:
        first, second = seat.create().play(THEIRS), seat.play(THEIRS)
        assert seat.create().play(THEIRS) == first != second


def test_the_length_is_hidden_unless_it_is_fixed():
    with loaded(listing("BackStabber")) as seat:
        assert seat.create(rounds="5", spread="0").play("ccccc") == "cccdd"
        assert seat.create(rounds="5", spread="1").play("ccccc") == "ccccc"


def test_a_strategy_that_refuses_the_payoffs_plays_with_one_warning():
    with loaded(listing("ZDGen2")) as seat:
        assert (seat.create().play("ccc"), seat.play("ccc")) == ("ccc", "ccc")
        assert seat.warnings == ["it refuses these payoffs, so it plays as if they were 3,0,5,1"]


def test_a_strategy_that_needs_torch_says_so():
    with loaded(listing("EvolvedAttention")) as seat:
        assert seat.create().play("c") == ""
        assert seat.faults == ["it needs torch, which Agon leaves out of Axelrod"]
    assert "torch" not in sys.modules
