"""A CompRPG player that only judges states."""

from __future__ import annotations

from .._search import best_of, judge
from ._planning import State, legal_lists, outcomes
from ._roles import Player
from .messages import ACTIVE_PLACES, Action, Loadout, Observation, Order, Phase, Setup, Turn


class Search(Player):
    """A player that needs only `benefit`. It plays the list of the highest expected benefit."""

    _to_define = "benefit"

    def benefit(self, state: State) -> float:
        """How good the battle is for `state.me`, who has just moved. Higher is better."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `benefit(self, state)`")

    def loadout(self, seen: Observation) -> Loadout:
        """Who starts and what is bought. Unless you replace this: the healthiest, and nothing."""
        team = sorted(seen.me.team, key=lambda fighter: -fighter.health)
        return Loadout([fighter.character for fighter in team[:ACTIVE_PLACES]])

    def act(self, seen: Observation) -> Action:
        if seen.phase is Phase.SETUP:
            return Setup(self.loadout(seen))
        state = State.of(seen)
        # Valid lists of the same orders have the same effect, so one of them stands for all.
        distinct = {frozenset(map(id, orders)): orders for orders in legal_lists(state)}
        values = [(orders, self._expected(state, orders)) for orders in distinct.values()]
        self.watch("lists judged", len(values))
        self.watch("best benefit", f"{max(value for _, value in values):.3f}")
        return Turn(best_of(values, self.random))

    def _expected(self, state: State, orders: list[Order]) -> float:
        return sum(chance * judge(self.benefit, after) for chance, after in outcomes(state, orders))
