import agon
from agon.dilemma import Observation, Play, Player


class Bot(Player):
    """Gives until its patience runs out"""

    name = "my-agent"
    patience = agon.integer(3, 1, 100, "The takes that end its giving")

    def __init__(self) -> None:
        # How often the opponent has taken in this game.
        self.takes = 0

    def act(self, seen: Observation) -> Play:
        if seen.last is None:
            self.takes = 0
        elif seen.last.theirs == Play.TAKE:
            self.takes += 1
        self.watch("takes", self.takes)
        if self.takes < self.patience:
            return Play.GIVE
        return Play.TAKE
