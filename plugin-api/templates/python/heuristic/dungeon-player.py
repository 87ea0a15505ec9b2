"""A dungeon player that only judges states.

`Search` tries every action and every roll of the dice, and plays the action whose states are best
on average.
"""

import agon
from agon.dungeon import Search, State


class Bot(Search):
    """Weighs its health against its growth and its rivals' wounds"""

    name = "my-agent"
    growth = agon.number(1.0, 0.0, 10.0, "A point of growth, in health")
    aggression = agon.number(1.0, 0.0, 3.0, "A rival's wound, in health")

    def benefit(self, state: State) -> float:
        """How good this state is for `state.me`. Higher is better."""
        me = state.mine
        if not me.is_alive:
            return -1000
        grown = me.strength + me.intelligence + me.base
        rivals_health = sum(rival.health for rival in state.rivals.values())
        return me.health + self.growth * grown - self.aggression * rivals_health
