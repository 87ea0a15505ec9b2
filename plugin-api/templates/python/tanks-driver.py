import agon
from agon.tanks import Commands, Driver, HitWall, Observation, relative


class Bot(Driver):
    """Drives in arcs and fires straight at what it scans"""

    name = "my-agent"
    power = agon.number(2.0, 0.1, 3.0, "The power of its shots")
    reverse_chance = agon.number(0.02, 0.0, 0.2, "Its chance to reverse in a turn")

    def __init__(self) -> None:
        # 1 is forwards, and -1 backwards.
        self.direction = 1

    def act(self, seen: Observation) -> Commands:
        hit_wall = any(isinstance(event, HitWall) for event in seen.events)
        if hit_wall or self.random.chance(self.reverse_chance):
            self.direction = -self.direction
        commands = Commands(
            ahead=100 * self.direction,
            turn_right=2,
            turn_radar_right=45,
            adjust_gun_for_body=True,
            adjust_radar_for_gun=True,
        )
        if seen.scans:
            scan = seen.scans[0]
            heading = seen.me.heading + scan.bearing
            target = seen.me.at.step(heading, scan.distance)
            gun_turn = relative(heading - seen.me.gun_heading)
            commands.turn_gun_right = gun_turn
            # Twice the angle sweeps past the target, so the radar crosses it again.
            commands.turn_radar_right = 2 * relative(heading - seen.me.radar_heading)
            if abs(gun_turn) < 5:
                commands.fire = self.power
            self.draw(agon.RED).circle(target, 30)
        return commands
