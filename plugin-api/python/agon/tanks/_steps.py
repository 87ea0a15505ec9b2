"""Runs a script's steps and handlers, which are coroutines, one turn at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from typing import Any

from .. import _rules, _wire
from . import _codec
from .messages import Commands, Event, Observation, Scanned, Status

Steps = Coroutine[Any, Any, None]

# An event this many turns old is dropped.
_EVENT_LIFE = 2
_BELOW_EVERY_EVENT = -1000

_priorities: dict[type, int] = {}


def _priority(event: Event) -> int:
    if type(event) not in _priorities:
        request = _rules.request("tanks.priority")
        _codec.write_event(request, event, "an event")
        _priorities[type(event)] = _wire.read_i32(_rules.call(request), 0)[0]
    return _priorities[type(event)]


class Step:
    """Something that takes at least one turn. Write `await` before it."""

    def __init__(self, runner: Runner, name: str, is_done: Callable[[], bool] | None) -> None:
        runner.require_awaited()
        runner.unawaited = self
        self.name = name
        self._runner = runner
        self._is_done = is_done

    def __await__(self) -> Generator[Step, None, None]:
        self._runner.unawaited = None
        yield self
        while self._is_done and not self._is_done():
            yield self


@dataclass
class _Frame:
    priority: int
    steps: Steps
    waiting_for: Step | None = None


class Runner:
    """The state of a script between its turns."""

    def __init__(self, handle: Callable[[Event], Steps]) -> None:
        self.seen = Observation()
        self.commands = Commands()
        self.unawaited: Step | None = None
        # The tank in the last event handed over, if that was a scan from this turn.
        self.just_scanned: int | None = None
        self.is_stopped = True
        self.saved = Status()
        self._handle = handle
        # `run`, and above it each handler that has interrupted the one below.
        self._stack: list[_Frame] = []
        self._queue: deque[tuple[int, Event]] = deque()

    def require_awaited(self) -> None:
        if self.unawaited is not None:
            name, self.unawaited = self.unawaited.name, None
            raise RuntimeError(
                f"`self.{name}(...)` takes time, so it needs `await` before it, "
                "in a method that begins with `async def`"
            )

    def begin_turn(self, seen: Observation) -> None:
        self.seen, self.commands, self.just_scanned = seen, Commands(), None

    def begin_round(self, run: Steps) -> None:
        self._abandon_all()
        self.is_stopped = True
        self._stack.append(_Frame(_BELOW_EVERY_EVENT, run))

    def play_turn(self) -> None:
        now = self.seen.turn
        self._queue = deque(entry for entry in self._queue if entry[0] + _EVENT_LIFE > now)
        self._queue.extend((now, event) for event in self.seen.events)
        self._run_until_blocked()

    def play_notice(self) -> None:
        """No turn follows, so each event is handled as far as its first wait."""
        for event in self.seen.events:
            self._abandon_all()
            self._queue.append((self.seen.turn, event))
            self._run_until_blocked()

    def _abandon_all(self) -> None:
        self._queue.clear()
        while self._stack:
            self._abandon_top()

    def _abandon_top(self) -> None:
        self._stack.pop().steps.close()

    def _run_until_blocked(self) -> None:
        while True:
            self._start_next_handler()
            if not self._stack:
                return
            frame = self._stack[-1]
            try:
                frame.waiting_for = frame.steps.send(None)
            except StopIteration:
                self._stack.pop()
                self.require_awaited()
            else:
                return

    def _start_next_handler(self) -> None:
        """Starts the handler for the head of the queue, if that may interrupt what is running."""
        if not self._queue:
            return
        turn, event = self._queue[0]
        if self._stack and self._stack[-1].priority >= _priority(event):
            top = self._stack[-1]
            # A scan's handler that is waiting for a scan starts again with the new one.
            is_rescanning = isinstance(top.waiting_for, Step) and top.waiting_for.name == "scan"
            if not (
                is_rescanning and isinstance(event, Scanned) and top.priority == _priority(event)
            ):
                return
            self._abandon_top()
        self._queue.popleft()
        is_fresh = turn == self.seen.turn
        self.just_scanned = event.scan.other if isinstance(event, Scanned) and is_fresh else None
        self._stack.append(_Frame(_priority(event), self._handle(event)))
