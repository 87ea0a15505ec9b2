"""State machines for any game. The inspector draws their diagrams and lights the current state."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import _abi
from ._abi import messages
from ._agent import AnyAgent
from ._drawing import WHITE, Color

_Hook = Callable[[Any], Any]
_Condition = Callable[[Any], object]


@dataclass
class _State:
    name: str
    color: Color
    parent: int | None
    enter: _Hook | None
    execute: _Hook | None
    exit: _Hook | None
    # The innermost state that was left when this one was last entered.
    entered_from: int = 0


@dataclass
class _Transition:
    # None is any state for `start`, and the interrupted one for `end`.
    start: int | None
    end: int | None
    label: str
    when: _Condition


class Machine:
    """Named states, and the transitions between them. The first state declared is where it starts.

    Every condition, and every state's `enter`, `execute` and `exit`, is a function of one argument:
    whatever is given to `update`, which is usually the observation.
    """

    def __init__(self, agent: AnyAgent, name: str) -> None:
        """An agent may have many machines. The inspector lists them by name."""
        self._agent = agent
        self._name = name
        self._states: list[_State] = []
        self._transitions: list[_Transition] = []
        # Outermost first. It is empty until the machine starts.
        self._active: list[int] = []
        self._previous: int | None = None
        self._via: int | None = None
        self._is_drawn = False
        self.age = 0
        """How many updates have ended since the last change."""

    def state(
        self,
        name: str,
        color: Color = WHITE,
        execute: _Hook | None = None,
        *,
        enter: _Hook | None = None,
        exit: _Hook | None = None,
        inside: str | None = None,
    ) -> None:
        """Declares a state. `execute` runs in each update while it is active.

        A state may be `inside` another. Entering that one enters the first state inside it.
        """
        if any(state.name == name for state in self._states):
            raise ValueError(f"the state {name!r} is declared twice")
        if not isinstance(color, (tuple, list)):
            raise TypeError(f"the colour of {name!r} comes after its name, such as agon.RED")
        for hook in (enter, execute, exit):
            if hook is not None:
                _require_function(hook, f"what the state {name!r} does")
        parent = None if inside is None else self._index_of(inside)
        self._states.append(_State(name, color, parent, enter, execute, exit))
        self._is_drawn = False

    def transition(self, start: str, end: str, label: str, when: _Condition) -> None:
        """Declares a transition from a state, or from any state inside it."""
        self._add(_Transition(self._index_of(start), self._index_of(end), label, when))

    def from_any(self, end: str, label: str, when: _Condition) -> None:
        """Declares a transition from any state. The machine stays there while `when` holds."""
        self._add(_Transition(None, self._index_of(end), label, when))

    def resume(self, start: str, label: str, when: _Condition) -> None:
        """Declares a transition back to the state that `start` interrupted."""
        self._add(_Transition(self._index_of(start), None, label, when))

    def update(self, seen: object) -> Any:
        """Takes at most one transition, and executes the active states from the outermost inwards.

        It returns what the last `execute` returned. The transitions from any state are tried first,
        then those of each active state, each group in the order declared.
        """
        self._start(seen)
        self._take_open_transition(seen)
        result = None
        for index in self._active:
            execute = self._states[index].execute
            if execute:
                result = execute(seen)
        self.age += 1
        if self._agent._seat_debug is not None:
            self._report(self._agent._seat_debug)
        return result

    def change_to(self, name: str, seen: object) -> None:
        """Changes state now, whatever the transitions say: for example when a round begins."""
        self._start(seen)
        self._go(self._index_of(name), None, seen)

    @property
    def current(self) -> str:
        """The innermost active state."""
        return self._states[self._path()[-1]].name

    @property
    def previous(self) -> str | None:
        """The innermost state before the last change."""
        return None if self._previous is None else self._states[self._previous].name

    @property
    def color(self) -> Color:
        """The current state's colour."""
        return self._states[self._path()[-1]].color

    def is_in(self, name: str) -> bool:
        """Whether this is the current state or one that contains it."""
        return self._index_of(name) in self._path()

    def _add(self, transition: _Transition) -> None:
        _require_function(transition.when, f"the condition of {transition.label!r}")
        self._transitions.append(transition)
        self._is_drawn = False

    def _index_of(self, name: str) -> int:
        names = [state.name for state in self._states]
        if name not in names:
            raise ValueError(f"no state {name!r} has been declared. So far there are {names}")
        return names.index(name)

    def _path(self) -> list[int]:
        if not self._states:
            raise ValueError(f"the machine {self._name!r} has no state yet")
        return self._active or self._path_through(0)

    def _path_through(self, target: int) -> list[int]:
        """The states that are active once `target` has been entered."""
        path = [target]
        while (parent := self._states[path[0]].parent) is not None:
            path.insert(0, parent)
        # A state is declared after the one that it is inside.
        for index, state in enumerate(self._states):
            if state.parent == path[-1]:
                path.append(index)
        return path

    def _start(self, seen: object) -> None:
        if not self._active:
            self._active = self._path()
            for index in self._active:
                _call(self._states[index].enter, seen)

    def _take_open_transition(self, seen: object) -> None:
        for source in [None, *self._active]:
            for via, transition in enumerate(self._transitions):
                if transition.start != source or not transition.when(seen):
                    continue
                if transition.end is None and source is not None:
                    self._go(self._states[source].entered_from, via, seen)
                elif transition.end is not None and (
                    source is not None or transition.end not in self._active
                ):
                    self._go(transition.end, via, seen)
                return

    def _go(self, target: int, via: int | None, seen: object) -> None:
        left, path = self._active[-1], self._path_through(target)
        # Shared parents stay active, but a target that is already active is entered afresh.
        kept = [index for index in path[: path.index(target)] if index in self._active]
        for index in reversed(self._active[len(kept) :]):
            _call(self._states[index].exit, seen)
        for index in path[len(kept) :]:
            if index not in self._active:
                self._states[index].entered_from = left
            _call(self._states[index].enter, seen)
        self._active, self._previous, self._via, self.age = path, left, via, 0

    def _report(self, emit: _abi.Emit) -> None:
        if not self._is_drawn:
            self._is_drawn = True
            states = [messages.DiagramState(s.name, s.color, s.parent) for s in self._states]
            arrows = [
                messages.DiagramTransition(t.start, t.end, t.label) for t in self._transitions
            ]
            emit(_abi.DIAGRAM, _abi.encode(messages.Diagram(self._name, states, arrows)))
        current = messages.CurrentState(
            machine=self._name,
            state=self._active[-1],
            name=self.current,
            color=self.color,
            previous=self._previous,
            via=self._via,
            age=self.age,
        )
        emit(_abi.STATE, _abi.encode(current))


def _require_function(value: object, what: str) -> None:
    if not callable(value):
        raise TypeError(
            f"{what} must be a function, such as `self.chase` with no brackets, "
            "or `lambda seen: seen.round > 3`"
        )


def _call(hook: _Hook | None, seen: object) -> None:
    if hook:
        hook(seen)
