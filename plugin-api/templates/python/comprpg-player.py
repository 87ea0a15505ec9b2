from agon import comprpg
from agon.comprpg import Action, Attack, Loadout, Observation, Order, Phase, Player, Setup, Turn


class Bot(Player):
    """Uses the hardest attack it can afford"""

    name = "my-agent"

    def act(self, seen: Observation) -> Action:
        if seen.phase == Phase.SETUP:
            starters = seen.me.team[: comprpg.ACTIVE_PLACES]
            return Setup(Loadout(active=[fighter.character for fighter in starters], items=[]))

        # `comprpg.legal_orders(seen, actor, orders)` lists every choice that an actor has.
        orders: list[Order] = []
        electricity = seen.me.electricity
        for actor in seen.me.active:
            affordable = [move for move in actor.attacks if move.cost <= electricity]
            if affordable:
                hardest = sorted(affordable, key=lambda move: move.damage)[-1]
                targets = seen.opponents[: hardest.most_targets]
                orders.append(Attack(actor, actor.attacks.index(hardest), targets))
                electricity -= hardest.cost
        self.watch("electricity left", electricity)
        return Turn(orders)
