"""The records between an agent and the host, other than a game's own messages."""

from __future__ import annotations

from dataclasses import dataclass

# BEGIN GENERATED constants
ACTION = 1
LOG = 2
WATCH = 3
DRAW = 4
PANIC = 5
REFUSAL = 6
AGENT = 7
DIAGRAM = 8
STATE = 9
RULE_BOOK = 10
RULE_PASS = 11
QUESTION = 12
GAME = 13
# END GENERATED


# BEGIN GENERATED the rest
@dataclass
class AgentInfo:
    name: str
    game: str
    role: str
    protocol: int
    """The version of the game's messages that the agent was built for."""
    author: str
    description: str
    params: list[ParamInfo]


@dataclass
class BookRule:
    name: str
    conditions: list[tuple[int, bool]]
    """Each is a fact, and whether it must hold or must not."""
    action: str


@dataclass
class CurrentState:
    """Where a state machine is in this turn. A scene can show it without the `Diagram`."""

    machine: str
    state: int
    """The innermost active state, as an index into the diagram's."""
    name: str
    color: tuple[int, int, int, int]
    previous: int | None
    via: int | None
    """The declared transition that led here."""
    age: int
    """How many updates it has spent here."""


@dataclass
class Diagram:
    """The structure of a state machine. It is sent once, and holds until another has its name."""

    machine: str
    states: list[DiagramState]
    """The first is the initial state. A parent comes before its sub-states."""
    transitions: list[DiagramTransition]


@dataclass
class DiagramState:
    name: str
    color: tuple[int, int, int, int]
    parent: int | None = None


@dataclass
class DiagramTransition:
    from_: int | None
    """`None` is any state."""
    to: int | None
    """`None` is the previous state."""
    label: str


@dataclass
class Drawing:
    """A debug drawing, shown for one turn."""

    color: tuple[int, int, int, int]
    """Red, green, blue and opacity."""
    shape: Shape


@dataclass
class ParamInfo:
    name: str
    help: str
    default: str
    kind: ParamKind


class ParamKind:
    """One of TextKind, FlagKind, IntegerKind, NumberKind, ChoiceKind."""


@dataclass
class RuleBook:
    """The rules of a rule system, in the order of a pass. It is sent again when it changes."""

    facts: list[str]
    """Every fact's name. Conditions and passes refer to facts by their index here."""
    rules: list[BookRule]


@dataclass
class RulePass:
    """One pass over the rules of the latest `RuleBook`."""

    before: list[int]
    """The facts that held when the pass began, and when it ended."""
    after: list[int]
    unmet: list[int | None]
    """For each rule, the index of its first unmet condition, or `None` if it fired."""


class Shape:
    """A shape in the game's own coordinates. One of Line, Circle, Rect, Text."""


@dataclass
class Start:
    """What an agent is told once, before the match."""

    seed: bytes
    recording: bool
    """Whether anybody keeps the log, watch values and drawings."""
    params: list[tuple[str, str]]
    settings: list[tuple[str, str]]


@dataclass
class Watch:
    name: str
    value: str


@dataclass
class TextKind(ParamKind):
    pass


@dataclass
class FlagKind(ParamKind):
    pass


@dataclass
class IntegerKind(ParamKind):
    min: int
    max: int


@dataclass
class NumberKind(ParamKind):
    min: float
    max: float


@dataclass
class ChoiceKind(ParamKind):
    words: list[str]


@dataclass
class Line(Shape):
    from_: tuple[float, float]
    to: tuple[float, float]


@dataclass
class Circle(Shape):
    center: tuple[float, float]
    radius: float


@dataclass
class Rect(Shape):
    min: tuple[float, float]
    max: tuple[float, float]


@dataclass
class Text(Shape):
    at: tuple[float, float]
    text: str


# END GENERATED
