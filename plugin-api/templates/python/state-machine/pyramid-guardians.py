import agon
from agon.pyramid import TICKS_PER_SECOND, Guardians, GuardiansView, Order, Point, Routes


class Mummy:
    """One mummy's state machine. Each state gives the direction in which to walk."""

    def __init__(self, bot: "Bot", number: int, position: Point) -> None:
        self.bot = bot
        self.position = position
        # Where it last knew the hero to be.
        self.trail = position
        self.knows_where = False

        mood = self.mood = agon.Machine(bot, f"mummy {number}")
        mood.state("Guard", agon.WHITE, self.guard)
        mood.state("Chase", agon.RED, self.follow_trail)
        mood.state("Search", agon.YELLOW, self.follow_trail)
        mood.state("Flee", agon.CYAN, self.flee)
        mood.transition("Guard", "Chase", "finds the hero", lambda seen: self.knows_where)
        mood.transition("Chase", "Search", "loses the hero", lambda seen: not self.knows_where)
        mood.transition("Search", "Chase", "finds the hero", lambda seen: self.knows_where)
        mood.transition("Search", "Guard", "gives up", self.is_out_of_patience)
        mood.from_any("Flee", "an ankh glows", lambda seen: seen.progress.ankh_ticks > 0)
        mood.resume("Flee", "it fades", lambda seen: seen.progress.ankh_ticks == 0)

    def order(self, seen: GuardiansView, position: Point) -> Order:
        self.position = position
        self.knows_where = False
        # A mummy is within its own earshot, so this covers what it senses itself.
        for other in seen.mummies:
            if other.hero is not None and other.position.distance_to(position) <= self.bot.earshot:
                self.knows_where = True
                self.trail = other.hero
        steer = self.mood.update(seen)
        return Order(steer, self.mood.current, self.mood.color)

    def is_out_of_patience(self, seen: GuardiansView) -> bool:
        return self.mood.age / TICKS_PER_SECOND >= self.bot.patience

    def guard(self, seen: GuardiansView) -> Point:
        return Routes(seen.map, seen.exit).steer(self.position)

    def follow_trail(self, seen: GuardiansView) -> Point:
        return Routes(seen.map, self.trail.cell).steer(self.position)

    def flee(self, seen: GuardiansView) -> Point:
        return self.trail.towards(self.position)


class Bot(Guardians):
    """Each mummy guards, chases, searches and flees"""

    name = "my-agent"
    patience = agon.number(3.0, 0.0, 20.0, "Seconds for which a mummy searches")
    earshot = agon.number(4.0, 0.0, 40.0, "How far a mummy's alarm carries")

    def __init__(self) -> None:
        self.game = 0
        self.mummies: list[Mummy] = []

    def act(self, seen: GuardiansView) -> list[Order]:
        if self.game != seen.progress.game:
            self.game = seen.progress.game
            self.mummies.clear()
        orders = []
        for index, senses in enumerate(seen.mummies):
            if index == len(self.mummies):
                self.mummies.append(Mummy(self, index + 1, senses.position))
            orders.append(self.mummies[index].order(seen, senses.position))
        return orders
