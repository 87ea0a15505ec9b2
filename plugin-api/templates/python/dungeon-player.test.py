from agent import Bot
from agon.dungeon import Observation, Rest, Stats, opening
from agon.testing import Tested, play


def test_it_rests_only_when_hurt():
    bot = Tested(Bot)
    seen = Observation(game=1, state=opening(players=2), recent=[])
    assert bot.act(seen) != Rest()
    seen.state.players[0] = Stats(health=3, strength=2, intelligence=0, base=0)
    assert bot.act(seen) == Rest()


def test_it_makes_no_invalid_move_in_a_whole_match():
    assert play(Bot, Bot, Bot, games=2).warnings == []
