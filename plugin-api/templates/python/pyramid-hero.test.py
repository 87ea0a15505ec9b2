from agent import Bot
from agon.pyramid import Cell, HeroView, Map, Point, Progress
from agon.testing import Tested


def test_it_heads_for_the_exit():
    seen = HeroView(
        progress=Progress(game=1, tick=0, ankh_ticks=0),
        position=Point(0.5, 0.5),
        health=100,
        map=Map.from_rows(["........"]),
        mummies=[],
        ankhs=[],
        needs_treasure=False,
        exit=Cell(7, 0),
    )
    assert Tested(Bot).act(seen).x > 0.9
