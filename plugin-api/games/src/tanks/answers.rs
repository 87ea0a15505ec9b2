//! Reads a seat's answer, in either version of the messages.
//!
//! Version 2's bytes begin with version 1's, so the rules take both from any seat.

use super::protocol::Commands;
use super::protocol::team::TeamCommands;
use crate::{Events, wire};

/// No valid answer of version 1 is longer.
pub(super) const LONGEST_IN_VERSION_1: usize = 80;
/// Room for a turn's messages, within the usual limit on a reply.
pub(super) const LONGEST: usize = 65_000;

/// The commands, and how many of the bytes are version 1's.
#[inline]
pub(super) fn read(bytes: &[u8]) -> Option<(TeamCommands, usize)> {
    let (tank, rest) = postcard::take_from_bytes::<Commands>(bytes).ok()?;
    if rest.is_empty() {
        return Some((tank.into(), bytes.len()));
    }
    let (curve, disable, messages, colors) = wire::decode(rest)?;
    Some((TeamCommands { tank, curve, disable, messages, colors }, bytes.len() - rest.len()))
}

/// Writes an answer without its colours, and as version 1 has it if nothing else is new. So two
/// agents that play alike have one digest, whichever version each speaks.
pub(super) fn write_undecorated(answer: &[u8], out: &mut Vec<u8>) {
    match read(answer) {
        Some((all, _)) if all.curve || all.disable || !all.messages.is_empty() => {
            wire::write(&TeamCommands { colors: None, ..all }, out);
        }
        Some((_, version_1)) => out.extend_from_slice(&answer[..version_1]),
        None => out.extend_from_slice(answer),
    }
}

pub(super) fn drop_nans(commands: &mut Commands, seat: usize, events: &mut Events) {
    for (name, number) in [
        ("ahead", &mut commands.ahead),
        ("turn_right", &mut commands.turn_right),
        ("turn_gun_right", &mut commands.turn_gun_right),
        ("turn_radar_right", &mut commands.turn_radar_right),
        ("fire", &mut commands.fire),
        ("max_velocity", &mut commands.max_velocity),
        ("max_turn_rate", &mut commands.max_turn_rate),
    ] {
        if number.take_if(|number| number.is_nan()).is_some() {
            events.warn(seat, format!("gave `{name}` a NaN, so that command was ignored"));
        }
    }
}

/// Whether one blocking call could have given these commands. Stop and resume set four remainders.
pub(super) fn is_one_call(commands: &Commands, curve: bool) -> bool {
    let Commands { ahead, turn_right, turn_gun_right, turn_radar_right, .. } = commands;
    let set = [ahead, turn_right, turn_gun_right, turn_radar_right].into_iter().flatten().count();
    let calls = match set {
        4 => 1,
        _ if curve && ahead.is_some() && turn_right.is_some() => set - 1,
        _ => set,
    };
    calls + usize::from(commands.fire.is_some() && !curve) + usize::from(commands.scan) <= 1
        && (curve || commands.max_velocity.or(commands.max_turn_rate).is_none())
}

pub(super) fn describe(all: &TeamCommands) -> String {
    let tank = &all.tank;
    let amounts = [
        ("ahead", tank.ahead),
        ("turn_right", tank.turn_right),
        ("turn_gun_right", tank.turn_gun_right),
        ("turn_radar_right", tank.turn_radar_right),
        ("fire", tank.fire),
        ("max_velocity", tank.max_velocity),
        ("max_turn_rate", tank.max_turn_rate),
    ];
    let switches = [
        ("scan", tank.scan.then_some(true)),
        ("adjust_gun_for_body", tank.adjust_gun_for_body),
        ("adjust_radar_for_body", tank.adjust_radar_for_body),
        ("adjust_radar_for_gun", tank.adjust_radar_for_gun),
        ("basic", tank.basic.then_some(true)),
        ("curve", all.curve.then_some(true)),
        ("disable", all.disable.then_some(true)),
    ];
    let amounts = amounts.map(|(name, amount)| Some(format!("{name} {:.3}", amount?)));
    let switches = switches.map(|(name, on)| Some(format!("{name} {}", on?)));
    let mut parts: Vec<_> = amounts.into_iter().chain(switches).flatten().collect();
    parts.extend(all.messages.iter().map(|message| format!("send {} bytes", message.data.len())));
    if parts.is_empty() { "no command".to_owned() } else { parts.join(", ") }
}
