//! Branch from here: a match that follows a replay up to some turn, and is then played afresh.

use std::sync::Arc;

use agon_base::{Error, Result};
use agon_engine::roster::Roster;
use agon_engine::{Engine, Entrant, Match, Plugin, Settings};
use agon_referee::{AgentSpec, Patience, Prologue, Replay, Rules, SeatSpec};

use crate::versions;

pub struct Branch {
    pub prepared: Match,
    /// A sentence for each seat whose recorded build is gone, and which today's build plays instead.
    pub stand_ins: Vec<String>,
}

/// Keeps the first `turn` turns of `replay`. Each newcomer takes a seat, counted from 0.
pub fn branch(
    engine: &Engine,
    roster: &Roster,
    replay: &Replay,
    turn: u32,
    newcomers: &[(usize, Entrant)],
    patience: &Patience,
) -> Result<Branch> {
    let (spec, settings) = (&replay.spec, Settings::of(engine.catalog(), &replay.spec)?);
    let rules = &settings.rules;
    let (turn_name, turns) = (rules.info.turn_name, replay.outcome.turns);
    if turn > turns {
        return Err(Error::Invalid(format!(
            "the match has no {turn_name} {turn}; its last is {turns}"
        )));
    }
    if let Some((seat, _)) = newcomers.iter().find(|(seat, _)| *seat >= spec.seats.len()) {
        let seats = spec.seats.len();
        return Err(Error::Invalid(format!(
            "there is no seat {}; the match has {seats}",
            seat + 1
        )));
    }
    let newcomer = |seat| newcomers.iter().rfind(|it| it.0 == seat).map(|(_, entrant)| entrant);
    let is_agent = |seat| newcomer(seat).map_or(&spec.seats[seat], |it| &it.seat).agent.is_some();
    let prologue = Prologue::new(rules, replay, turn, is_agent, patience)?;

    let (mut entrants, mut stand_ins) = (Vec::new(), Vec::new());
    for (index, seat) in spec.seats.iter().enumerate() {
        let number = index + 1;
        entrants.push(match (newcomer(index), prologue.fault_of(index)) {
            (Some(_), Some(fault)) => {
                return Err(Error::Invalid(format!(
                    "seat {number} is already out; branch from {turn_name} {} or earlier",
                    fault.turn.saturating_sub(1)
                )));
            }
            (Some(entrant), _) => {
                Match::check_seat(rules, index, &entrant.seat)?;
                check_newcomer(rules, seat, entrant)?;
                entrant.clone()
            }
            (None, _) => {
                let entrant = recorded(engine, roster, &spec.game, seat)?.ok_or_else(|| {
                    Error::Invalid(format!(
                        "{} is not in the plugin folders; give seat {number} to another agent",
                        seat.label
                    ))
                })?;
                if entrant.seat != *seat {
                    stand_ins.push(format!("{} plays on with today's build", seat.label));
                }
                entrant
            }
        });
    }
    let mut prepared = Match::unchecked(rules, settings.values.clone(), spec.seed, entrants);
    prepared.spec.teams.clone_from(&spec.teams);
    prepared.prologue = Some(Arc::new(prologue));
    Ok(Branch { prepared, stand_ins })
}

/// The recorded turns must come out the same with the newcomer in the seat.
fn check_newcomer(rules: &Rules, recorded: &SeatSpec, newcomer: &Entrant) -> Result<()> {
    let (new, old) = (&newcomer.seat.label, &recorded.label);
    if newcomer.is_team() {
        return Err(Error::Invalid(format!("{new} is a team, so it cannot take one seat")));
    }
    for (key, value) in rules.decisive_parameters {
        let has_it = |seat: &SeatSpec| {
            seat.agent
                .as_ref()
                .is_some_and(|agent| agent.params.iter().any(|own| own == (key, value)))
        };
        if has_it(recorded) != has_it(&newcomer.seat) {
            return Err(Error::Invalid(format!(
                "{new} cannot take over from {old}: only one of them has {key}={value}"
            )));
        }
    }
    Ok(())
}

/// The very build that played a seat, or else today's agent of that name.
fn recorded(
    engine: &Engine,
    roster: &Roster,
    game: &str,
    seat: &SeatSpec,
) -> Result<Option<Entrant>> {
    let Some(agent) = &seat.agent else { return Ok(Some(Entrant::person())) };
    if agon_tournament::is_withheld(agent) {
        return Ok(roster.entrant(game, &seat.label).ok());
    }
    let namesakes = roster
        .of_game(game)
        .filter(|other| other.declared.name == agent.name && other.declared.role == agent.role);
    let listed: Vec<Arc<Plugin>> =
        namesakes.filter_map(|other| other.enter([]).ok()?.plugin).collect();
    let plugin = match listed.iter().find(|plugin| plugin.hash() == agent.plugin) {
        Some(same) => Some(same.clone()),
        None => versions::plugin(engine, &agent.plugin)?.map(Arc::new).or(listed.first().cloned()),
    };
    Ok(plugin.map(|plugin| {
        let declared = plugin.agents.iter().find(|own| own.name == agent.name && own.game == game);
        let agent = AgentSpec {
            plugin: plugin.hash().to_owned(),
            runtime: plugin.runtime.clone(),
            protocol: declared.map_or(agent.protocol, |declared| declared.protocol),
            ..agent.clone()
        };
        Entrant {
            seat: SeatSpec { label: seat.label.clone(), agent: Some(agent) },
            plugin: Some(plugin),
        }
    }))
}
