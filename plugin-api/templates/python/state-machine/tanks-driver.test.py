from agent import Bot
from agon.tanks import Observation, Scan, Scanned
from agon.testing import Tested, play


def test_it_circles_a_target_once_that_is_in_range():
    bot = Tested(Bot)
    bot.act(Observation(events=[Scanned(Scan(distance=900))]))
    assert bot.agent.mode.current == "Approach"
    bot.act(Observation(events=[Scanned(Scan(distance=40))]))
    assert bot.agent.mode.current == "Circle"


def test_somebody_scores_in_a_duel():
    assert max(play(Bot, Bot, rounds=1).scores) > 0
