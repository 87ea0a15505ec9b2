from agent import Bot
from agon.tanks import Observation, Scan, Scanned
from agon.testing import Tested, play


def scanning(bearing):
    return Observation(events=[Scanned(Scan(bearing=bearing, distance=200))])


def test_it_fires_only_at_a_tank_in_line_with_its_gun():
    bot = Tested(Bot)
    assert bot.act(scanning(bearing=90)).fire is None
    assert bot.act(scanning(bearing=0)).fire == 2


def test_somebody_scores_in_a_duel():
    assert max(play(Bot, Bot, rounds=1).scores) > 0
