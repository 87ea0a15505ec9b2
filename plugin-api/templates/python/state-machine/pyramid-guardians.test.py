from agent import Bot
from agon.pyramid import Cell, GuardiansView, Map, Point, Progress, Senses
from agon.testing import Tested


def view(hero):
    return GuardiansView(
        progress=Progress(game=1, tick=0, ankh_ticks=0),
        map=Map.from_rows(["........"]),
        exit=Cell(0, 0),
        mummies=[Senses(position=Point(3.5, 0.5), hero=hero, sees=False)],
    )


def test_a_mummy_that_loses_the_hero_searches():
    bot = Tested(Bot)
    assert bot.act(view(hero=None))[0].state == "Guard"
    assert bot.act(view(hero=Point(7.5, 0.5)))[0].state == "Chase"
    assert bot.act(view(hero=None))[0].state == "Search"
