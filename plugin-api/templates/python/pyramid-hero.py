import agon
from agon.pyramid import Hero, HeroView, Point, Routes


class Bot(Hero):
    """Takes the shortest way out"""

    name = "my-agent"

    def __init__(self) -> None:
        # Where it steers while it sees no goal.
        self.wander = Point(0, 0)

    def act(self, seen: HeroView) -> Point:
        goal = seen.treasure if seen.needs_treasure else seen.exit
        if goal is not None:
            self.draw(agon.GREEN).line(seen.position, goal.center)
            return Routes(seen.map, goal).steer(seen.position)
        if self.random.chance(0.05):
            self.wander = Point(self.random.between(-1, 1), self.random.between(-1, 1))
        return self.wander
