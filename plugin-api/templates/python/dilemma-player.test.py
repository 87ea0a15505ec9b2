from agent import Bot
from agon.dilemma import Observation, Play, Round
from agon.testing import Tested, play


def test_it_takes_once_its_patience_runs_out():
    bot = Tested(Bot, {"patience": 1})
    assert bot.act(Observation(game=1, round=1)) == Play.GIVE
    last = Round(mine=Play.GIVE, theirs=Play.TAKE)
    assert bot.act(Observation(game=1, round=2, last=last)) == Play.TAKE


def test_it_gets_on_with_itself():
    assert play(Bot, Bot).scores == [2.0, 2.0]
