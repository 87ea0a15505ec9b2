from agent import Bot
from agon.tanks import Commands, Driver, Observation, Scan, Scanned
from agon.testing import Tested, play


def test_it_circles_a_target_once_that_is_in_range():
    bot = Tested(Bot)
    bot.act(Observation(events=[Scanned(Scan(distance=900))]))
    assert bot.agent.mode.current == "Approach"
    bot.act(Observation(events=[Scanned(Scan(distance=40))]))
    assert bot.agent.mode.current == "Circle"


class Target(Driver):
    def act(self, seen):
        return Commands()


def test_it_beats_a_tank_that_stands_still():
    own, theirs = play(Bot, Target, rounds=1).scores
    assert own > theirs
