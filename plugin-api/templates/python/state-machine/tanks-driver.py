import math

import agon
from agon.tanks import Commands, Driver, HitWall, Observation, relative

# A target that has not been scanned for this many turns is forgotten.
MEMORY_TURNS = 8
# It turns back to approach only this far beyond its range, so that it does not dither at the edge.
SLACK = 80


class Bot(Driver):
    """Searches, closes in, and circles its target"""

    name = "my-agent"
    power = agon.number(2.0, 0.1, 3.0, "The power of its shots")
    range = agon.number(300.0, 50.0, 600.0, "It circles within this distance")

    def __init__(self) -> None:
        self.has_target = False
        self.target_heading = 0.0
        self.target_distance = math.inf
        self.scanned_in = 0
        self.is_reversing = False

        mode = self.mode = agon.Machine(self, "mode")
        mode.state("Search", agon.WHITE, self.search)
        mode.state("Approach", agon.YELLOW, self.approach)
        mode.state("Circle", agon.RED, self.circle)
        mode.from_any("Search", "no target", lambda seen: not self.has_target)
        mode.transition("Search", "Approach", "scans a tank", lambda seen: self.has_target)
        mode.transition("Approach", "Circle", "in range", self.is_in_range)
        mode.transition("Circle", "Approach", "too far", self.is_too_far)

    def act(self, seen: Observation) -> Commands:
        # The turn goes back to 0 when a round begins.
        if seen.turn == 0 or seen.turn > self.scanned_in + MEMORY_TURNS:
            self.has_target = False
        if seen.scans:
            self.has_target = True
            self.target_heading = seen.me.heading + seen.scans[0].bearing
            self.target_distance = seen.scans[0].distance
            self.scanned_in = seen.turn
        commands: Commands = self.mode.update(seen)
        commands.adjust_gun_for_body = True
        commands.adjust_radar_for_gun = True
        return commands

    def is_in_range(self, seen: Observation) -> bool:
        return self.target_distance <= self.range

    def is_too_far(self, seen: Observation) -> bool:
        return self.target_distance > self.range + SLACK

    def search(self, seen: Observation) -> Commands:
        return Commands(turn_radar_right=45)

    def approach(self, seen: Observation) -> Commands:
        # At a slant, so that shots straight at it miss.
        return self.drive_and_attack(seen, self.target_heading + 30, 100)

    def circle(self, seen: Observation) -> Commands:
        if any(isinstance(event, HitWall) for event in seen.events):
            self.is_reversing = not self.is_reversing
        distance = -100 if self.is_reversing else 100
        return self.drive_and_attack(seen, self.target_heading + 90, distance)

    def drive_and_attack(self, seen: Observation, heading: float, distance: float) -> Commands:
        gun_turn = relative(self.target_heading - seen.me.gun_heading)
        return Commands(
            ahead=distance,
            turn_right=relative(heading - seen.me.heading),
            turn_gun_right=gun_turn,
            # Twice the angle sweeps past the target, so the radar crosses it again.
            turn_radar_right=2 * relative(self.target_heading - seen.me.radar_heading),
            fire=self.power if abs(gun_turn) < 5 else None,
        )
