"""Moves the messages to and from postcard bytes.

Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
"""

from __future__ import annotations

from .. import _wire as wire
from . import messages as m


def read_bullet(data: bytes, at: int) -> tuple[m.Bullet, int]:
    its_owner = data[at]
    at += 1
    its_number = data[at]
    at += 1
    if its_number > 127:
        its_number, at = wire.read_u32(data, at - 1)
    (its_power,) = wire.unpack_f64(data, at)
    at += 8
    (its_heading,) = wire.unpack_f64(data, at)
    at += 8
    its_at, at = read_point(data, at)
    return m.Bullet(its_owner, its_number, its_power, its_heading, its_at), at


def write_bullet(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Bullet):
        raise wire.wrong(what, m.Bullet, value)
    wire.write_u8(out, value.owner, "Bullet.owner")
    wire.write_u32(out, value.number, "Bullet.number")
    wire.write_f64(out, value.power, "Bullet.power")
    wire.write_f64(out, value.heading, "Bullet.heading")
    write_point(out, value.at, "Bullet.at")


def read_colors(data: bytes, at: int) -> tuple[m.Colors, int]:
    its_body = None
    at += 1
    if data[at - 1]:
        its_body = data[at]
        at += 1
        if its_body > 127:
            its_body, at = wire.read_u32(data, at - 1)
    its_gun = None
    at += 1
    if data[at - 1]:
        its_gun = data[at]
        at += 1
        if its_gun > 127:
            its_gun, at = wire.read_u32(data, at - 1)
    its_radar = None
    at += 1
    if data[at - 1]:
        its_radar = data[at]
        at += 1
        if its_radar > 127:
            its_radar, at = wire.read_u32(data, at - 1)
    its_bullet = None
    at += 1
    if data[at - 1]:
        its_bullet = data[at]
        at += 1
        if its_bullet > 127:
            its_bullet, at = wire.read_u32(data, at - 1)
    its_scan = None
    at += 1
    if data[at - 1]:
        its_scan = data[at]
        at += 1
        if its_scan > 127:
            its_scan, at = wire.read_u32(data, at - 1)
    return m.Colors(its_body, its_gun, its_radar, its_bullet, its_scan), at


def write_colors(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Colors):
        raise wire.wrong(what, m.Colors, value)
    if len(vars(value)) > 5:
        raise wire.stray(value)
    out.append(value.body is not None)
    if value.body is not None:
        wire.write_u32(out, value.body, "Colors.body")
    out.append(value.gun is not None)
    if value.gun is not None:
        wire.write_u32(out, value.gun, "Colors.gun")
    out.append(value.radar is not None)
    if value.radar is not None:
        wire.write_u32(out, value.radar, "Colors.radar")
    out.append(value.bullet is not None)
    if value.bullet is not None:
        wire.write_u32(out, value.bullet, "Colors.bullet")
    out.append(value.scan is not None)
    if value.scan is not None:
        wire.write_u32(out, value.scan, "Colors.scan")


def read_commands(data: bytes, at: int) -> tuple[m.Commands, int]:
    its_ahead = None
    at += 1
    if data[at - 1]:
        (its_ahead,) = wire.unpack_f64(data, at)
        at += 8
    its_turn_right = None
    at += 1
    if data[at - 1]:
        (its_turn_right,) = wire.unpack_f64(data, at)
        at += 8
    its_turn_gun_right = None
    at += 1
    if data[at - 1]:
        (its_turn_gun_right,) = wire.unpack_f64(data, at)
        at += 8
    its_turn_radar_right = None
    at += 1
    if data[at - 1]:
        (its_turn_radar_right,) = wire.unpack_f64(data, at)
        at += 8
    its_fire = None
    at += 1
    if data[at - 1]:
        (its_fire,) = wire.unpack_f64(data, at)
        at += 8
    its_scan = data[at] != 0
    at += 1
    its_max_velocity = None
    at += 1
    if data[at - 1]:
        (its_max_velocity,) = wire.unpack_f64(data, at)
        at += 8
    its_max_turn_rate = None
    at += 1
    if data[at - 1]:
        (its_max_turn_rate,) = wire.unpack_f64(data, at)
        at += 8
    its_adjust_gun_for_body = None
    at += 1
    if data[at - 1]:
        its_adjust_gun_for_body = data[at] != 0
        at += 1
    its_adjust_radar_for_body = None
    at += 1
    if data[at - 1]:
        its_adjust_radar_for_body = data[at] != 0
        at += 1
    its_adjust_radar_for_gun = None
    at += 1
    if data[at - 1]:
        its_adjust_radar_for_gun = data[at] != 0
        at += 1
    its_basic = data[at] != 0
    at += 1
    its_assist = None
    at += 1
    if data[at - 1]:
        its_assist = data[at]
        at += 1
    return m.Commands(
        its_ahead,
        its_turn_right,
        its_turn_gun_right,
        its_turn_radar_right,
        its_fire,
        its_scan,
        its_max_velocity,
        its_max_turn_rate,
        its_adjust_gun_for_body,
        its_adjust_radar_for_body,
        its_adjust_radar_for_gun,
        its_basic,
        its_assist,
    ), at


def write_commands(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Commands):
        raise wire.wrong(what, m.Commands, value)
    if len(vars(value)) > 13:
        raise wire.stray(value)
    out.append(value.ahead is not None)
    if value.ahead is not None:
        wire.write_f64(out, value.ahead, "Commands.ahead")
    out.append(value.turn_right is not None)
    if value.turn_right is not None:
        wire.write_f64(out, value.turn_right, "Commands.turn_right")
    out.append(value.turn_gun_right is not None)
    if value.turn_gun_right is not None:
        wire.write_f64(out, value.turn_gun_right, "Commands.turn_gun_right")
    out.append(value.turn_radar_right is not None)
    if value.turn_radar_right is not None:
        wire.write_f64(out, value.turn_radar_right, "Commands.turn_radar_right")
    out.append(value.fire is not None)
    if value.fire is not None:
        wire.write_f64(out, value.fire, "Commands.fire")
    wire.write_bool(out, value.scan, "Commands.scan")
    out.append(value.max_velocity is not None)
    if value.max_velocity is not None:
        wire.write_f64(out, value.max_velocity, "Commands.max_velocity")
    out.append(value.max_turn_rate is not None)
    if value.max_turn_rate is not None:
        wire.write_f64(out, value.max_turn_rate, "Commands.max_turn_rate")
    out.append(value.adjust_gun_for_body is not None)
    if value.adjust_gun_for_body is not None:
        wire.write_bool(out, value.adjust_gun_for_body, "Commands.adjust_gun_for_body")
    out.append(value.adjust_radar_for_body is not None)
    if value.adjust_radar_for_body is not None:
        wire.write_bool(out, value.adjust_radar_for_body, "Commands.adjust_radar_for_body")
    out.append(value.adjust_radar_for_gun is not None)
    if value.adjust_radar_for_gun is not None:
        wire.write_bool(out, value.adjust_radar_for_gun, "Commands.adjust_radar_for_gun")
    wire.write_bool(out, value.basic, "Commands.basic")
    out.append(value.assist is not None)
    if value.assist is not None:
        wire.write_u8(out, value.assist, "Commands.assist")


def read_event(data: bytes, at: int) -> tuple[m.Event, int]:
    tag = data[at]
    at += 1
    if tag == 0:
        return m.RoundEnded(), at
    if tag == 1:
        return m.Win(), at
    if tag == 2:
        return m.SkippedTurn(), at
    if tag == 3:
        robot_death_other = data[at]
        at += 1
        return m.RobotDeath(robot_death_other), at
    if tag == 4:
        bullet_missed_bullet, at = read_bullet(data, at)
        return m.BulletMissed(bullet_missed_bullet), at
    if tag == 5:
        bullet_hit_bullet_bullet, at = read_bullet(data, at)
        bullet_hit_bullet_other, at = read_bullet(data, at)
        return m.BulletHitBullet(bullet_hit_bullet_bullet, bullet_hit_bullet_other), at
    if tag == 6:
        bullet_hit_victim = data[at]
        at += 1
        (bullet_hit_energy,) = wire.unpack_f64(data, at)
        at += 8
        bullet_hit_bullet, at = read_bullet(data, at)
        return m.BulletHit(bullet_hit_victim, bullet_hit_energy, bullet_hit_bullet), at
    if tag == 7:
        hit_robot_other = data[at]
        at += 1
        (hit_robot_bearing,) = wire.unpack_f64(data, at)
        at += 8
        (hit_robot_energy,) = wire.unpack_f64(data, at)
        at += 8
        hit_robot_my_fault = data[at] != 0
        at += 1
        return m.HitRobot(
            hit_robot_other,
            hit_robot_bearing,
            hit_robot_energy,
            hit_robot_my_fault,
        ), at
    if tag == 8:
        (hit_wall_bearing,) = wire.unpack_f64(data, at)
        at += 8
        return m.HitWall(hit_wall_bearing), at
    if tag == 9:
        (hit_by_bullet_bearing,) = wire.unpack_f64(data, at)
        at += 8
        hit_by_bullet_bullet, at = read_bullet(data, at)
        return m.HitByBullet(hit_by_bullet_bearing, hit_by_bullet_bullet), at
    if tag == 10:
        scanned_scan, at = read_scan(data, at)
        return m.Scanned(scanned_scan), at
    if tag == 11:
        return m.Death(), at
    raise ValueError(f"no Event has the number {tag}")


def write_event(out: bytearray, value: object, what: str) -> None:
    if isinstance(value, m.RoundEnded):
        out.append(0)
    elif isinstance(value, m.Win):
        out.append(1)
    elif isinstance(value, m.SkippedTurn):
        out.append(2)
    elif isinstance(value, m.RobotDeath):
        out.append(3)
        wire.write_u8(out, value.other, "RobotDeath.other")
    elif isinstance(value, m.BulletMissed):
        out.append(4)
        write_bullet(out, value.bullet, "BulletMissed.bullet")
    elif isinstance(value, m.BulletHitBullet):
        out.append(5)
        write_bullet(out, value.bullet, "BulletHitBullet.bullet")
        write_bullet(out, value.other, "BulletHitBullet.other")
    elif isinstance(value, m.BulletHit):
        out.append(6)
        wire.write_u8(out, value.victim, "BulletHit.victim")
        wire.write_f64(out, value.energy, "BulletHit.energy")
        write_bullet(out, value.bullet, "BulletHit.bullet")
    elif isinstance(value, m.HitRobot):
        out.append(7)
        wire.write_u8(out, value.other, "HitRobot.other")
        wire.write_f64(out, value.bearing, "HitRobot.bearing")
        wire.write_f64(out, value.energy, "HitRobot.energy")
        wire.write_bool(out, value.my_fault, "HitRobot.my_fault")
    elif isinstance(value, m.HitWall):
        out.append(8)
        wire.write_f64(out, value.bearing, "HitWall.bearing")
    elif isinstance(value, m.HitByBullet):
        out.append(9)
        wire.write_f64(out, value.bearing, "HitByBullet.bearing")
        write_bullet(out, value.bullet, "HitByBullet.bullet")
    elif isinstance(value, m.Scanned):
        out.append(10)
        write_scan(out, value.scan, "Scanned.scan")
    elif isinstance(value, m.Death):
        out.append(11)
    else:
        raise wire.wrong(what, m.Event, value)


def read_message(data: bytes, at: int) -> tuple[m.Message, int]:
    its_to = None
    at += 1
    if data[at - 1]:
        its_to = data[at]
        at += 1
    its_data, at = wire.read_bytes(data, at)
    return m.Message(its_to, its_data), at


def write_message(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Message):
        raise wire.wrong(what, m.Message, value)
    if len(vars(value)) > 2:
        raise wire.stray(value)
    out.append(value.to is not None)
    if value.to is not None:
        wire.write_u8(out, value.to, "Message.to")
    wire.write_bytes(out, value.data, "Message.data")


def read_observation(data: bytes, at: int) -> tuple[m.Observation, int]:
    its_round = data[at]
    at += 1
    if its_round > 127:
        its_round, at = wire.read_u32(data, at - 1)
    its_turn = data[at]
    at += 1
    if its_turn > 127:
        its_turn, at = wire.read_u32(data, at - 1)
    its_me, at = read_status(data, at)
    its_others = data[at]
    at += 1
    its_sentries = data[at]
    at += 1
    its_events = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_events_item, at = read_event(data, at)
        its_events.append(its_events_item)
    return m.Observation(its_round, its_turn, its_me, its_others, its_sentries, its_events), at


def write_observation(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Observation):
        raise wire.wrong(what, m.Observation, value)
    if len(vars(value)) > 6:
        raise wire.stray(value)
    wire.write_u32(out, value.round, "Observation.round")
    wire.write_u32(out, value.turn, "Observation.turn")
    write_status(out, value.me, "Observation.me")
    wire.write_u8(out, value.others, "Observation.others")
    wire.write_u8(out, value.sentries, "Observation.sentries")
    for events_item in wire.begin_list(out, value.events, "Observation.events"):
        write_event(out, events_item, "Observation.events[...]")


def read_point(data: bytes, at: int) -> tuple[m.Point, int]:
    (its_x,) = wire.unpack_f64(data, at)
    at += 8
    (its_y,) = wire.unpack_f64(data, at)
    at += 8
    return m.Point(its_x, its_y), at


def write_point(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Point):
        raise wire.wrong(what, m.Point, value)
    if len(vars(value)) > 2:
        raise wire.stray(value)
    wire.write_f64(out, value.x, "Point.x")
    wire.write_f64(out, value.y, "Point.y")


def read_received(data: bytes, at: int) -> tuple[m.Received, int]:
    its_sender = data[at]
    at += 1
    its_data, at = wire.read_bytes(data, at)
    return m.Received(its_sender, its_data), at


def write_received(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Received):
        raise wire.wrong(what, m.Received, value)
    wire.write_u8(out, value.sender, "Received.sender")
    wire.write_bytes(out, value.data, "Received.data")


def read_results(data: bytes, at: int) -> tuple[m.Results, int]:
    its_rank = data[at]
    at += 1
    if its_rank > 127:
        its_rank, at = wire.read_u32(data, at - 1)
    (its_score,) = wire.unpack_f64(data, at)
    at += 8
    (its_survival,) = wire.unpack_f64(data, at)
    at += 8
    (its_last_survivor,) = wire.unpack_f64(data, at)
    at += 8
    (its_bullet_damage,) = wire.unpack_f64(data, at)
    at += 8
    (its_bullet_kill_bonus,) = wire.unpack_f64(data, at)
    at += 8
    (its_ram_damage,) = wire.unpack_f64(data, at)
    at += 8
    (its_ram_kill_bonus,) = wire.unpack_f64(data, at)
    at += 8
    its_firsts = data[at]
    at += 1
    if its_firsts > 127:
        its_firsts, at = wire.read_u32(data, at - 1)
    its_seconds = data[at]
    at += 1
    if its_seconds > 127:
        its_seconds, at = wire.read_u32(data, at - 1)
    its_thirds = data[at]
    at += 1
    if its_thirds > 127:
        its_thirds, at = wire.read_u32(data, at - 1)
    return m.Results(
        its_rank,
        its_score,
        its_survival,
        its_last_survivor,
        its_bullet_damage,
        its_bullet_kill_bonus,
        its_ram_damage,
        its_ram_kill_bonus,
        its_firsts,
        its_seconds,
        its_thirds,
    ), at


def write_results(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Results):
        raise wire.wrong(what, m.Results, value)
    wire.write_u32(out, value.rank, "Results.rank")
    wire.write_f64(out, value.score, "Results.score")
    wire.write_f64(out, value.survival, "Results.survival")
    wire.write_f64(out, value.last_survivor, "Results.last_survivor")
    wire.write_f64(out, value.bullet_damage, "Results.bullet_damage")
    wire.write_f64(out, value.bullet_kill_bonus, "Results.bullet_kill_bonus")
    wire.write_f64(out, value.ram_damage, "Results.ram_damage")
    wire.write_f64(out, value.ram_kill_bonus, "Results.ram_kill_bonus")
    wire.write_u32(out, value.firsts, "Results.firsts")
    wire.write_u32(out, value.seconds, "Results.seconds")
    wire.write_u32(out, value.thirds, "Results.thirds")


def read_scan(data: bytes, at: int) -> tuple[m.Scan, int]:
    its_other = data[at]
    at += 1
    (its_bearing,) = wire.unpack_f64(data, at)
    at += 8
    (its_distance,) = wire.unpack_f64(data, at)
    at += 8
    (its_heading,) = wire.unpack_f64(data, at)
    at += 8
    (its_velocity,) = wire.unpack_f64(data, at)
    at += 8
    (its_energy,) = wire.unpack_f64(data, at)
    at += 8
    its_sentry = data[at] != 0
    at += 1
    return m.Scan(
        its_other,
        its_bearing,
        its_distance,
        its_heading,
        its_velocity,
        its_energy,
        its_sentry,
    ), at


def write_scan(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Scan):
        raise wire.wrong(what, m.Scan, value)
    if len(vars(value)) > 7:
        raise wire.stray(value)
    wire.write_u8(out, value.other, "Scan.other")
    wire.write_f64(out, value.bearing, "Scan.bearing")
    wire.write_f64(out, value.distance, "Scan.distance")
    wire.write_f64(out, value.heading, "Scan.heading")
    wire.write_f64(out, value.velocity, "Scan.velocity")
    wire.write_f64(out, value.energy, "Scan.energy")
    wire.write_bool(out, value.sentry, "Scan.sentry")


def read_status(data: bytes, at: int) -> tuple[m.Status, int]:
    its_at, at = read_point(data, at)
    (its_heading,) = wire.unpack_f64(data, at)
    at += 8
    (its_gun_heading,) = wire.unpack_f64(data, at)
    at += 8
    (its_radar_heading,) = wire.unpack_f64(data, at)
    at += 8
    (its_velocity,) = wire.unpack_f64(data, at)
    at += 8
    (its_energy,) = wire.unpack_f64(data, at)
    at += 8
    (its_gun_heat,) = wire.unpack_f64(data, at)
    at += 8
    (its_distance_remaining,) = wire.unpack_f64(data, at)
    at += 8
    (its_turn_remaining,) = wire.unpack_f64(data, at)
    at += 8
    (its_gun_turn_remaining,) = wire.unpack_f64(data, at)
    at += 8
    (its_radar_turn_remaining,) = wire.unpack_f64(data, at)
    at += 8
    return m.Status(
        its_at,
        its_heading,
        its_gun_heading,
        its_radar_heading,
        its_velocity,
        its_energy,
        its_gun_heat,
        its_distance_remaining,
        its_turn_remaining,
        its_gun_turn_remaining,
        its_radar_turn_remaining,
    ), at


def write_status(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.Status):
        raise wire.wrong(what, m.Status, value)
    if len(vars(value)) > 11:
        raise wire.stray(value)
    write_point(out, value.at, "Status.at")
    wire.write_f64(out, value.heading, "Status.heading")
    wire.write_f64(out, value.gun_heading, "Status.gun_heading")
    wire.write_f64(out, value.radar_heading, "Status.radar_heading")
    wire.write_f64(out, value.velocity, "Status.velocity")
    wire.write_f64(out, value.energy, "Status.energy")
    wire.write_f64(out, value.gun_heat, "Status.gun_heat")
    wire.write_f64(out, value.distance_remaining, "Status.distance_remaining")
    wire.write_f64(out, value.turn_remaining, "Status.turn_remaining")
    wire.write_f64(out, value.gun_turn_remaining, "Status.gun_turn_remaining")
    wire.write_f64(out, value.radar_turn_remaining, "Status.radar_turn_remaining")


def read_team_commands(data: bytes, at: int) -> tuple[m.TeamCommands, int]:
    its_tank, at = read_commands(data, at)
    its_curve = data[at] != 0
    at += 1
    its_disable = data[at] != 0
    at += 1
    its_messages = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_messages_item, at = read_message(data, at)
        its_messages.append(its_messages_item)
    its_colors = None
    at += 1
    if data[at - 1]:
        its_colors, at = read_colors(data, at)
    return m.TeamCommands(its_tank, its_curve, its_disable, its_messages, its_colors), at


def write_team_commands(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.TeamCommands):
        raise wire.wrong(what, m.TeamCommands, value)
    if len(vars(value)) > 5:
        raise wire.stray(value)
    write_commands(out, value.tank, "TeamCommands.tank")
    wire.write_bool(out, value.curve, "TeamCommands.curve")
    wire.write_bool(out, value.disable, "TeamCommands.disable")
    for messages_item in wire.begin_list(out, value.messages, "TeamCommands.messages"):
        write_message(out, messages_item, "TeamCommands.messages[...]")
    out.append(value.colors is not None)
    if value.colors is not None:
        write_colors(out, value.colors, "TeamCommands.colors")


def read_team_observation(data: bytes, at: int) -> tuple[m.TeamObservation, int]:
    its_tank, at = read_observation(data, at)
    its_seat = data[at]
    at += 1
    its_team, at = wire.read_bytes(data, at)
    its_names = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_names_item, at = wire.read_text(data, at)
        its_names.append(its_names_item)
    its_messages = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_messages_item, at = read_received(data, at)
        its_messages.append(its_messages_item)
    its_bullets = []
    length, at = wire.read_u32(data, at)
    for _ in range(length):
        its_bullets_item, at = read_bullet(data, at)
        its_bullets.append(its_bullets_item)
    its_results = None
    at += 1
    if data[at - 1]:
        its_results, at = read_results(data, at)
    return m.TeamObservation(
        its_tank,
        its_seat,
        its_team,
        its_names,
        its_messages,
        its_bullets,
        its_results,
    ), at


def write_team_observation(out: bytearray, value: object, what: str) -> None:
    if not isinstance(value, m.TeamObservation):
        raise wire.wrong(what, m.TeamObservation, value)
    if len(vars(value)) > 7:
        raise wire.stray(value)
    write_observation(out, value.tank, "TeamObservation.tank")
    wire.write_u8(out, value.seat, "TeamObservation.seat")
    wire.write_bytes(out, value.team, "TeamObservation.team")
    for names_item in wire.begin_list(out, value.names, "TeamObservation.names"):
        wire.write_text(out, names_item, "TeamObservation.names[...]")
    for messages_item in wire.begin_list(out, value.messages, "TeamObservation.messages"):
        write_received(out, messages_item, "TeamObservation.messages[...]")
    for bullets_item in wire.begin_list(out, value.bullets, "TeamObservation.bullets"):
        write_bullet(out, bullets_item, "TeamObservation.bullets[...]")
    out.append(value.results is not None)
    if value.results is not None:
        write_results(out, value.results, "TeamObservation.results")
