//! Branch from here: a match that follows a replay up to some turn, and is then played afresh.

use std::sync::Arc;

use agon_referee::{AgentSpec, Prologue, Replay, SeatSpec};

use super::panel::role_of;
use super::versions;
use crate::roster::Roster;
use crate::{Engine, Entrant, Error, Library, Match, Result, Settings};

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
) -> Result<Branch> {
    let (spec, Settings { rules, values, .. }) = (&replay.spec, Settings::of(&replay.spec)?);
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
    let prologue = Prologue::new(rules, replay, turn, is_agent)?;

    let (mut entrants, mut stand_ins) = (Vec::new(), Vec::new());
    for (index, seat) in spec.seats.iter().enumerate() {
        let (number, role) = (index + 1, rules.info.role_of(index));
        entrants.push(match (newcomer(index), prologue.fault_of(index)) {
            (Some(_), Some(fault)) => {
                return Err(Error::Invalid(format!(
                    "seat {number} is already out; branch from {turn_name} {} or earlier",
                    fault.turn.saturating_sub(1)
                )));
            }
            (Some(entrant), _) if is_agent(index) && role_of(entrant) != role => {
                return Err(Error::Invalid(format!(
                    "seat {number} is for the role `{role}`, and {} plays `{}`",
                    entrant.seat.label,
                    role_of(entrant)
                )));
            }
            (Some(entrant), _) => entrant.clone(),
            (None, _) => {
                let entrant = recorded(engine, roster, &spec.game, seat).ok_or_else(|| {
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
    let mut prepared = Match::unchecked(rules, values, spec.seed, entrants);
    prepared.prologue = Some(Arc::new(prologue));
    Ok(Branch { prepared, stand_ins })
}

/// The very build that played a seat, or else today's agent of that name.
fn recorded(engine: &Engine, roster: &Roster, game: &str, seat: &SeatSpec) -> Option<Entrant> {
    let Some(agent) = &seat.agent else { return Some(Entrant::person()) };
    let namesakes = roster.of_game(game).filter(|it| it.declared.name == agent.name);
    let namesakes = namesakes.filter(|it| it.declared.role == agent.role);
    let listed: Vec<Arc<Library>> = namesakes.filter_map(|it| it.enter([]).ok()?.library).collect();
    let library = (listed.iter().find(|library| library.hash == agent.plugin).cloned())
        .or_else(|| versions::library(engine, &agent.plugin).ok().map(Arc::new))
        .or_else(|| listed.first().cloned())?;
    let agent = AgentSpec { plugin: library.hash.clone(), ..agent.clone() };
    let seat = SeatSpec { label: seat.label.clone(), agent: Some(agent) };
    Some(Entrant { seat, library: Some(library) })
}
