from agent import Bot
from agon.testing import play


def test_it_makes_no_invalid_move_in_a_whole_match():
    assert play(Bot, Bot, games=2).warnings == []
