import agon
from agon.dungeon import Action, Attack, Observation, Player, Rest, Train


class Bot(Player):
    """Rests when hurt, and otherwise trains or attacks"""

    name = "my-agent"
    rest_below = agon.integer(8, 0, 20, "It rests with less health than this")

    def act(self, seen: Observation) -> Action:
        if seen.state.mine.health < self.rest_below:
            self.log("resting")
            return Rest()
        rivals = seen.state.rivals
        if rivals and self.random.chance(0.5):
            weakest = min(rivals, key=lambda index: rivals[index].health)
            return Attack(weakest)
        return Train()
