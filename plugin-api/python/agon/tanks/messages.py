"""Tanks: what an agent is told, and what it answers."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

# BEGIN GENERATED constants
HALF_SIZE = 18.0
"""Half the side of a tank's box, which never rotates."""
MAX_VELOCITY = 8.0
MAX_BODY_RATE = 10.0
"""Degrees in a turn."""
GUN_RATE = 20.0
RADAR_RATE = 45.0
RADAR_RANGE = 1200.0
MIN_POWER = 0.1
MAX_POWER = 3.0
LONGEST_MESSAGE = 32768
"""The most bytes in one message."""
MOST_MESSAGES = 256
"""The most messages that a tank sends in one turn."""
MOST_BYTES_IN_A_TURN = 49152
"""The most bytes in all the messages that a tank sends in one turn."""
# END GENERATED


# BEGIN GENERATED Point
@dataclass(frozen=True)
class Point:
    x: float = 0.0
    y: float = 0.0
    # END GENERATED

    def step(self, heading: float, length: float) -> Point:
        """The point `length` away along a heading."""
        angle = math.radians(heading)
        return Point(self.x + length * math.sin(angle), self.y + length * math.cos(angle))

    def distance_to(self, other: Point) -> float:
        across, up = other.x - self.x, other.y - self.y
        return math.sqrt(across * across + up * up)

    def heading_to(self, other: Point) -> float:
        """The heading that leads to another point, from -180 to 180."""
        return math.degrees(math.atan2(other.x - self.x, other.y - self.y))


# BEGIN GENERATED Settings
@dataclass
class Settings:
    """The match's settings."""

    rounds: int = 10
    """Rounds in a match."""
    sentries: int = 0
    """Border guards that join."""
    width: int = 800
    """Width of the field."""
    height: int = 600
    """Height of the field."""
    cooling: float = 0.1
    """Heat that a gun loses in a turn."""
    inactivity: int = 450
    """Quiet turns before every tank loses energy."""
    border: int = 100
    """Depth of the sentries' border."""
    turn_limit: int = 20000
    """A round this long ends with no winner."""
    # END GENERATED

    @property
    def center(self) -> Point:
        return Point(self.width / 2, self.height / 2)

    def is_inside(self, at: Point, margin: float) -> bool:
        """Whether a point is more than `margin` from every wall."""
        return margin < at.x < self.width - margin and margin < at.y < self.height - margin

    def clamp(self, at: Point, margin: float) -> Point:
        """The nearest point that is at least `margin` from every wall."""

        def within(value: float, size: float) -> float:
            return max(min(value, size - margin), min(margin, size / 2))

        return Point(within(at.x, self.width), within(at.y, self.height))

    def is_safe(self, at: Point) -> bool:
        """Whether a sentry's bullet is harmless here."""
        return self.is_inside(at, self.border)


# BEGIN GENERATED Observation
@dataclass
class Observation:
    """Shown before each turn. It comes once more, as a notice, when the tank dies or the round
    ends.
    """

    round: int = 0
    """From 1."""
    turn: int = 0
    """How many turns of this round have been played: 0 means that a round is starting."""
    me: Status = field(default_factory=lambda: Status())
    others: int = 0
    """Living tanks other than this one, not counting sentries."""
    sentries: int = 0
    """Living sentries."""
    events: list[Event] = field(default_factory=list)
    """What happened in the last turn, highest priority first."""
    # END GENERATED

    @property
    def scans(self) -> list[Scan]:
        """The last turn's scans, nearest first."""
        return [event.scan for event in self.events if isinstance(event, Scanned)]


# BEGIN GENERATED TeamObservation
@dataclass
class TeamObservation:
    """Shown before each turn. It also comes as a notice when the tank dies, and when a round
    ends.
    """

    tank: Observation = field(default_factory=lambda: Observation())
    """What the tank itself senses. Its radar sees teammates too, and `others` counts them."""
    seat: int = 0
    """This tank's seat."""
    team: bytes = b""
    """The seats of its team, with the leader first. It is empty for a tank that fights alone."""
    names: list[str] = field(default_factory=list)
    """Every tank's name, by seat, as a round starts. It is empty in other turns."""
    messages: list[Received] = field(default_factory=list)
    """What teammates sent to it in the last turn."""
    bullets: list[Bullet] = field(default_factory=list)
    """Its own bullets that are in flight, oldest first."""
    results: Results | None = None
    """How it did, in the last notice of the match."""
    # END GENERATED

    def is_teammate(self, seat: int) -> bool:
        """Whether the tank in a seat is on this tank's side."""
        return seat in self.team

    def is_leader(self) -> bool:
        return self.team[:1] == bytes([self.seat])

    def without_teammates(self) -> Observation:
        """What the tank senses, without its scans of teammates. Give this to `Enemies`."""
        events = [
            event
            for event in self.tank.events
            if not (isinstance(event, Scanned) and self.is_teammate(event.scan.other))
        ]
        return replace(self.tank, events=events)


# BEGIN GENERATED the rest
@dataclass
class Bullet:
    """A bullet as it ended."""

    owner: int
    number: int
    """Counts its owner's shots in this round, from 1."""
    power: float
    heading: float
    at: Point


@dataclass
class Colors:
    """Each is written 0xRRGGBB. A part that has none takes its seat's colour."""

    body: int | None = None
    gun: int | None = None
    radar: int | None = None
    bullet: int | None = None
    scan: int | None = None


@dataclass
class Commands:
    """One turn's commands. `None` leaves a thing as it is, so the default carries on as before."""

    ahead: float | None = None
    """Replaces the distance still to drive. Negative is backwards."""
    turn_right: float | None = None
    """These replace the angle still to turn. Negative is left."""
    turn_gun_right: float | None = None
    turn_radar_right: float | None = None
    fire: float | None = None
    """One attempt to fire, with a power from 0.1 to 3, before anything turns or moves."""
    scan: bool = False
    """Scans even if nothing moves."""
    max_velocity: float | None = None
    """These two limits and the three flags last for the round."""
    max_turn_rate: float | None = None
    adjust_gun_for_body: bool | None = None
    """Whether the gun turns back against the body, so that it keeps its heading."""
    adjust_radar_for_body: bool | None = None
    adjust_radar_for_gun: bool | None = None
    """This also sets the flag above, until that one has been set in this round."""
    basic: bool = False
    """Claims the rules of a basic tank, which takes no wall damage and has aim assist. A tank
    keeps them while each of its turns claims them, holds one call at most and sets no limit.
    """
    assist: int | None = None
    """For a basic tank: the tank, scanned in the last turn, at which this shot is to fly."""


class Event:
    """One of RoundEnded, Win, SkippedTurn, RobotDeath, BulletMissed, BulletHitBullet, BulletHit,
    HitRobot, HitWall, HitByBullet, Scanned, Death.
    """


@dataclass
class Message:
    """Bytes for a teammate. What they mean is the team's own business."""

    to: int | None = None
    """A seat in the team, or none for every other member."""
    data: bytes = b""


@dataclass
class Received:
    """A message from a teammate."""

    sender: int
    data: bytes


@dataclass
class Results:
    """One tank's own share of a finished match. A team's places count for its leader."""

    rank: int
    """Among all the tanks, from 1."""
    score: float
    survival: float
    last_survivor: float
    bullet_damage: float
    bullet_kill_bonus: float
    ram_damage: float
    ram_kill_bonus: float
    firsts: int
    seconds: int
    thirds: int


@dataclass
class Scan:
    """A tank that the radar passed over."""

    other: int = 0
    bearing: float = 0.0
    distance: float = 0.0
    heading: float = 0.0
    velocity: float = 0.0
    energy: float = 0.0
    sentry: bool = False


@dataclass
class Status:
    """A tank's own state."""

    at: Point = field(default_factory=lambda: Point())
    heading: float = 0.0
    gun_heading: float = 0.0
    radar_heading: float = 0.0
    velocity: float = 0.0
    energy: float = 0.0
    gun_heat: float = 0.0
    """The gun fires only at exactly 0."""
    distance_remaining: float = 0.0
    turn_remaining: float = 0.0
    gun_turn_remaining: float = 0.0
    radar_turn_remaining: float = 0.0


@dataclass
class TeamCommands:
    """One turn's commands and messages. The default carries on as before, and sends nothing."""

    tank: Commands = field(default_factory=lambda: Commands())
    """What the tank itself does."""
    curve: bool = False
    """For a basic tank that drives along a curve: `ahead`, `turn_right`, the two limits and a
    shot count as one call.
    """
    disable: bool = False
    """Gives up all its energy for the rest of the round."""
    messages: list[Message] = field(default_factory=list)
    """They arrive before the next turn, unless this tank dies in this one."""
    colors: Colors | None = None
    """Paints the tank for the rest of the match. It changes no result."""


@dataclass
class RoundEnded(Event):
    pass


@dataclass
class Win(Event):
    pass


@dataclass
class SkippedTurn(Event):
    """The last commands came too late, and were dropped."""


@dataclass
class RobotDeath(Event):
    other: int


@dataclass
class BulletMissed(Event):
    bullet: Bullet


@dataclass
class BulletHitBullet(Event):
    bullet: Bullet
    other: Bullet


@dataclass
class BulletHit(Event):
    victim: int
    energy: float
    bullet: Bullet


@dataclass
class HitRobot(Event):
    other: int
    bearing: float
    energy: float
    my_fault: bool


@dataclass
class HitWall(Event):
    bearing: float


@dataclass
class HitByBullet(Event):
    bearing: float
    bullet: Bullet


@dataclass
class Scanned(Event):
    scan: Scan


@dataclass
class Death(Event):
    pass


# END GENERATED
