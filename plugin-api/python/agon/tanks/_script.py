"""A tank written as steps, one after another, in Robocode's manner."""

from __future__ import annotations

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cached_property

from ._roles import Driver
from ._steps import Runner, Step
from .messages import (
    BulletHit,
    Commands,
    Event,
    HitByBullet,
    HitRobot,
    HitWall,
    Observation,
    Scan,
    Scanned,
    Status,
)


class Script(Driver):
    """A tank that follows the steps in `run`. Write `await` before each one.

    `run` starts afresh in each round. After each turn, the `on_` methods handle its events before
    the interrupted steps go on, and may take steps of their own. While one does, only an event of
    higher priority interrupts it. The others queue, and are dropped once two turns old.
    """

    _to_define = "run"

    basic = False
    """A basic tank uses only steps and the adjust flags. It takes no wall damage, and a shot
    straight after a scan flies at the scanned tank."""

    async def run(self) -> None:
        """One round's main steps. If it returns, events are still handled."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `async def run(self)`")

    async def on_scanned(self, scan: Scan) -> None:
        """The radar has passed over a tank."""

    async def on_hit_by_bullet(self, event: HitByBullet) -> None:
        """A bullet has hit this tank."""

    async def on_bullet_hit(self, event: BulletHit) -> None:
        """One of this tank's bullets has hit another."""

    async def on_hit_wall(self, event: HitWall) -> None:
        """This tank has driven into a wall."""

    async def on_hit_robot(self, event: HitRobot) -> None:
        """This tank and another have collided."""

    async def on_event(self, event: Event) -> None:
        """Any event at all, before its own method has it."""

    @property
    def seen(self) -> Observation:
        """This turn's observation."""
        return self._runner.seen

    @property
    def commands(self) -> Commands:
        """This turn's commands. Setting one takes no time: `self.commands.ahead = 100`."""
        return self._runner.commands

    @property
    def me(self) -> Status:
        """The tank's state. Its remainders reflect what has been set in this turn."""
        me, given = self.seen.me, self.commands
        return replace(
            me,
            distance_remaining=_either(given.ahead, me.distance_remaining),
            turn_remaining=_either(given.turn_right, me.turn_remaining),
            gun_turn_remaining=_either(given.turn_gun_right, me.gun_turn_remaining),
            radar_turn_remaining=_either(given.turn_radar_right, me.radar_turn_remaining),
        )

    def next_turn(self) -> Awaitable[None]:
        """Lets one turn pass."""
        return Step(self._runner, "next_turn", None)

    def wait_for(self, is_done: Callable[[], bool]) -> Awaitable[None]:
        """Lets turns pass until the function returns True."""
        return Step(self._runner, "wait_for", is_done)

    def ahead(self, distance: float) -> Awaitable[None]:
        """Drives forward, until it has arrived or hit something."""
        return self._drive("ahead", distance)

    def back(self, distance: float) -> Awaitable[None]:
        """Drives backward."""
        return self._drive("back", -distance)

    def turn_right(self, degrees: float) -> Awaitable[None]:
        """Turns the body clockwise."""
        return self._turn_body("turn_right", degrees)

    def turn_left(self, degrees: float) -> Awaitable[None]:
        """Turns the body anticlockwise."""
        return self._turn_body("turn_left", -degrees)

    def turn_gun_right(self, degrees: float) -> Awaitable[None]:
        """Turns the gun clockwise."""
        return self._turn_gun("turn_gun_right", degrees)

    def turn_gun_left(self, degrees: float) -> Awaitable[None]:
        """Turns the gun anticlockwise."""
        return self._turn_gun("turn_gun_left", -degrees)

    def turn_radar_right(self, degrees: float) -> Awaitable[None]:
        """Turns the radar clockwise."""
        return self._turn_radar("turn_radar_right", degrees)

    def turn_radar_left(self, degrees: float) -> Awaitable[None]:
        """Turns the radar anticlockwise."""
        return self._turn_radar("turn_radar_left", -degrees)

    def fire(self, power: float) -> Awaitable[None]:
        """Fires, if the gun is cool."""
        self.commands.fire, self.commands.assist = power, self._runner.just_scanned
        return Step(self._runner, "fire", None)

    def scan(self) -> Awaitable[None]:
        """Scans. In `on_scanned`, seeing a tank starts that method again."""
        self.commands.scan = True
        return Step(self._runner, "scan", None)

    def stop(self) -> Awaitable[None]:
        """Saves the four remainders, unless it is already stopped, and clears them."""
        if not self._runner.is_stopped:
            self._runner.is_stopped, self._runner.saved = True, self.me
        self._set_remainders(Status())
        return Step(self._runner, "stop", None)

    def resume(self) -> Awaitable[None]:
        """Restores what `stop` saved. As in Robocode, a round begins stopped."""
        if self._runner.is_stopped:
            self._runner.is_stopped = False
            self._set_remainders(self._runner.saved)
        return Step(self._runner, "resume", None)

    def act(self, seen: Observation) -> Commands:
        self._runner.begin_turn(seen)
        if seen.turn == 0:
            self._runner.begin_round(self._run_round())
        self._runner.play_turn()
        self.commands.basic = self.basic
        return self.commands

    def notice(self, seen: Observation) -> None:
        self._runner.begin_turn(seen)
        self._runner.play_notice()

    @cached_property
    def _runner(self) -> Runner:
        return Runner(self._handle)

    async def _run_round(self) -> None:
        await _finish(self.run())

    async def _handle(self, event: Event) -> None:
        await _finish(self.on_event(event))
        if isinstance(event, Scanned):
            await _finish(self.on_scanned(event.scan))
        elif isinstance(event, HitByBullet):
            await _finish(self.on_hit_by_bullet(event))
        elif isinstance(event, BulletHit):
            await _finish(self.on_bullet_hit(event))
        elif isinstance(event, HitWall):
            await _finish(self.on_hit_wall(event))
        elif isinstance(event, HitRobot):
            await _finish(self.on_hit_robot(event))

    def _drive(self, name: str, distance: float) -> Step:
        self.commands.ahead = distance
        return Step(self._runner, name, lambda: self.me.distance_remaining == 0)

    def _turn_body(self, name: str, degrees: float) -> Step:
        self.commands.turn_right = degrees
        return Step(self._runner, name, lambda: self.me.turn_remaining == 0)

    def _turn_gun(self, name: str, degrees: float) -> Step:
        self.commands.turn_gun_right = degrees
        return Step(self._runner, name, lambda: self.me.gun_turn_remaining == 0)

    def _turn_radar(self, name: str, degrees: float) -> Step:
        self.commands.turn_radar_right = degrees
        return Step(self._runner, name, lambda: self.me.radar_turn_remaining == 0)

    def _set_remainders(self, to: Status) -> None:
        self.commands.ahead = to.distance_remaining
        self.commands.turn_right = to.turn_remaining
        self.commands.turn_gun_right = to.gun_turn_remaining
        self.commands.turn_radar_right = to.radar_turn_remaining


def _either(given: float | None, otherwise: float) -> float:
    return otherwise if given is None else given


async def _finish(result: object) -> None:
    """A method that takes no steps may be written without `async`."""
    if inspect.isawaitable(result):
        await result
