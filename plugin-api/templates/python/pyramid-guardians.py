import agon
from agon.pyramid import Guardians, GuardiansView, Order, Routes


class Bot(Guardians):
    """Guards the exit, and chases as a pack"""

    name = "my-agent"

    def act(self, seen: GuardiansView) -> list[Order]:
        sightings = [mummy.hero for mummy in seen.mummies if mummy.hero is not None]
        if sightings:
            goal, state, color = sightings[0].cell, "Chase", agon.RED
        else:
            goal, state, color = seen.exit, "Guard", agon.WHITE
        routes = Routes(seen.map, goal)
        return [Order(routes.steer(mummy.position), state, color) for mummy in seen.mummies]
