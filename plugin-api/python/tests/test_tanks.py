"""The tank kit and scripts, against the real rules."""

import pytest

from agon import tanks
from agon.tanks import Commands, HitWall, Observation, Point, Scan, Scanned, Script
from agon.testing import Tested, play

SCAN = Scanned(Scan(other=1, distance=100))


class Duck(tanks.Driver):
    def act(self, seen):
        return Commands()


class Circler(tanks.Driver):
    def act(self, seen):
        return Commands(ahead=100, turn_right=90)


class Turret(tanks.Driver):
    """Drives to the centre and leads its shots, keeping all that it sees."""

    def __init__(self):
        self.enemies = tanks.Enemies()
        self.turns = []

    def act(self, seen):
        self.enemies.update(seen)
        commands = tanks.independent_parts()
        tanks.drive_to(commands, seen.me, self.settings.center)
        target = self.enemies.nearest(seen.me.at)
        commands.turn_radar_right = tanks.radar_lock(seen.me, target)
        if target:
            spot = tanks.lead(seen.me.at, target, 2, self.settings)
            commands.turn_gun_right = tanks.gun_turn(seen.me, spot)
            commands.fire = 2 if tanks.is_aimed(seen.me, spot) else None
        self.turns.append((seen, commands))
        return commands


def test_the_kit_drives_to_a_place_and_hits_a_moving_tank():
    turret = play(Turret, Circler, rounds=1, seed=1).agents[0]
    assert turret.turns[-1][0].me.at.distance_to(Point(400, 300)) < 1
    events = [type(event) for seen, _ in turret.turns for event in seen.events]
    assert events.count(tanks.BulletHit) > 2 * events.count(tanks.BulletMissed)


def test_the_formulas_foretell_what_the_referee_does():
    turns = play(Turret, Duck, rounds=1, seed=1).agents[0].turns
    checked = set()
    for (before, commands), (after, _) in zip(turns, turns[1:]):
        was, now = before.me, after.me
        velocity = tanks.next_velocity(was.velocity, commands.ahead, commands.max_velocity)
        assert now.velocity == pytest.approx(velocity, abs=1e-9)
        if abs(commands.turn_right) > tanks.MAX_BODY_RATE:
            turned = abs(tanks.relative(now.heading - was.heading))
            assert turned == pytest.approx(tanks.body_rate(was.velocity))
            checked.add("turn")
        if now.gun_heat > was.gun_heat:
            assert now.gun_heat == pytest.approx(tanks.gun_heat(2) - 0.1)
            checked.add("heat")
        for event in after.events:
            if isinstance(event, tanks.BulletHit) and "damage" not in checked:
                assert event.energy == 100 - tanks.bullet_damage(2)
                checked.add("damage")
    assert checked == {"turn", "heat", "damage"}


def test_angles_wrap():
    assert [tanks.relative(angle) for angle in (180, -180, 350, -710)] == [-180, -180, -10, 10]
    assert [tanks.absolute(angle) for angle in (360, -10)] == [0, 350]


def test_steps_last_until_they_are_done_and_start_again_in_each_round():
    class Corner(Script):
        def __init__(self):
            self.moves = []

        async def run(self):
            start = self.me
            await self.turn_right(
                tanks.relative(start.at.heading_to(self.settings.center) - start.heading)
            )
            await self.ahead(50)
            turned = self.me.heading
            await self.turn_left(90)
            self.moves += [
                start.at.distance_to(self.me.at),
                tanks.relative(self.me.heading - turned),
            ]

    corner = play(Corner, Duck, rounds=2, turn_limit=100).agents[0]
    assert corner.moves == pytest.approx([50, -90] * 2)


class Narrator(Script):
    def __init__(self):
        self.story = []

    async def run(self):
        while True:
            self.story.append("run")
            await self.next_turn()

    async def on_scanned(self, scan):
        self.story.append("scanned")
        await self.fire(1)
        self.story.append("fired")

    async def on_hit_wall(self, event):
        self.story.append("wall")
        await self.wait_for(lambda: self.seen.turn >= 5)

    def on_event(self, event):
        if isinstance(event, tanks.Win):
            self.story.append("won")


def tell(bot, turn, *events):
    bot.agent.story.clear()
    bot.act(Observation(turn=turn, events=list(events)))
    return " ".join(bot.agent.story)


def test_only_a_higher_event_interrupts_and_a_stale_one_is_dropped():
    bot = Tested(Narrator)
    assert tell(bot, 0) == "run"
    assert tell(bot, 1, SCAN) == "scanned"
    assert (bot.agent.commands.fire, bot.agent.commands.assist) == (1, 1)
    assert tell(bot, 2, HitWall(0), SCAN) == "wall"
    assert tell(bot, 3) == tell(bot, 4) == ""
    assert tell(bot, 5) == "fired run"
    bot.notice(Observation(turn=6, events=[tanks.Win()]))
    assert bot.agent.story[-1] == "won"


def test_a_scan_handler_that_scans_starts_again():
    class Tracker(Narrator):
        async def on_scanned(self, scan):
            self.story.append("scanned")
            await self.scan()
            self.story.append("lost")

    bot = Tested(Tracker)
    tell(bot, 0)
    assert [tell(bot, 1, SCAN), tell(bot, 2, SCAN), tell(bot, 3)] == [
        "scanned",
        "scanned",
        "lost run",
    ]


def test_resume_restores_what_stop_cleared():
    class Hesitant(Script):
        basic = True

        async def run(self):
            await self.resume()
            self.commands.ahead = 80
            await self.stop()
            await self.resume()

    bot = Tested(Hesitant)
    given = [bot.act(Observation(turn=turn)) for turn in range(4)]
    assert [commands.ahead for commands in given] == [0, 0, 80, None]
    assert all(commands.basic for commands in given)


def test_a_forgotten_await_is_an_error_and_no_endless_loop():
    class Looping(Script):
        def run(self):
            while True:
                self.ahead(100)

    class Once(Script):
        async def run(self):
            self.fire(1)

    for script, step in [(Looping, "ahead"), (Once, "fire")]:
        with pytest.raises(RuntimeError, match=rf"`self.{step}\(...\)` takes time.*`await`"):
            Tested(script).act(Observation())


class Caller(tanks.TeamDriver):
    """Sends its seat to the team as a round starts, and keeps all that it sees."""

    def __init__(self):
        self.seen = []

    def act(self, seen):
        self.seen.append(seen)
        messages = [tanks.Message(data=bytes([seen.seat]))] if seen.tank.turn == 0 else []
        return tanks.TeamCommands(Commands(turn_radar_right=45), messages=messages)


def test_a_list_of_agents_plays_as_a_team():
    played = play([Caller, Caller, Duck], Caller, rounds=1, turn_limit=9)
    leader, member, _, loner = played.agents
    assert played.warnings == []
    assert [agent.seen[0].is_leader() for agent in (leader, member, loner)] == [True, False, False]
    assert leader.seen[0].names == ["caller (1)", "caller (2)", "duck", "caller (4)"]
    assert member.seen[1].messages == [tanks.Received(0, b"\0")]
    assert loner.seen[1].messages == []
    assert {scan.other for seen in leader.seen for scan in seen.tank.scans} == {1, 2, 3}
    assert {scan.other for seen in leader.seen for scan in seen.without_teammates().scans} == {3}
    with pytest.raises(ValueError, match="at most 10 agents"):
        play([Duck] * 11, Duck)
