from agent import Bot
from agon.dungeon import Attack, Observation, Stats, opening
from agon.testing import Tested, play


def test_it_risks_no_battle_when_nearly_out():
    seen = Observation(game=1, state=opening(players=2), recent=[])
    seen.state.players[0] = Stats(health=1, strength=2, intelligence=0, base=0)
    assert not isinstance(Tested(Bot).act(seen), Attack)


def test_it_makes_no_invalid_move_in_a_whole_match():
    assert play(Bot, Bot).warnings == []
