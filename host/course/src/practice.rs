//! What a student's matches are played under: the course's settings, seats and opponents.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use agon_base::{Cancel, Error, Result, text};
use agon_class::{Building, Entry, enter_one};
use agon_engine::roster::Roster;
use agon_engine::{Agent, Engine, Entrant, Settings, load_file};
use agon_referee::Rules;
use agon_toolchain::is_compiled_source;
use agon_workbench::{DUEL, can_meet};

use crate::course::Course;

pub struct Practice {
    /// The user's agents and the bundled ones, with the course's own.
    pub roster: Arc<Roster>,
    /// The course's changes to the defaults, with the user's over them.
    pub changes: Vec<(String, String)>,
    pub seats: usize,
    /// Why an opponent that the course names cannot play.
    pub problems: Vec<String>,
    pub(crate) opponents: Vec<Opponent>,
    /// These keep the files of the opponents that were built from source.
    built: Vec<Entry>,
}

#[derive(Clone)]
pub(crate) struct Opponent {
    /// As it is in the roster.
    pub agent: Agent,
    /// Nothing, or such as `@depth=3`.
    pub params: String,
    /// Its plugin. A bundled agent has none.
    pub file: Option<PathBuf>,
}

impl Opponent {
    fn typed(&self) -> String {
        format!("{}{}", self.agent.qualified_name(), self.params)
    }
}

impl Practice {
    /// Scans the plugin folders. With no course there are no opponents, and only the `typed` settings.
    pub fn scan(
        engine: &Engine,
        course: Option<&Course>,
        typed: &[(String, String)],
        cancel: &Cancel,
    ) -> Result<Self> {
        let changes = changes_of(course, typed);
        engine.allow_loading_under(changes.iter().map(|(key, value)| (&**key, &**value)));
        let scanned = Roster::scan_unless_cancelled(engine, cancel)?;
        Ok(Self { changes, ..Self::among(engine, course, &scanned, cancel)? })
    }

    /// Adds a course's opponents to a roster that is already known.
    pub fn among(
        engine: &Engine,
        course: Option<&Course>,
        known: &Roster,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut roster = known.clone();
        let mut practice = Self {
            roster: Arc::default(),
            changes: changes_of(course, &[]),
            seats: course.map_or(DUEL, |course| course.config.seats),
            problems: Vec::new(),
            opponents: Vec::new(),
            built: Vec::new(),
        };
        if let Some(course) = course {
            engine.allow_loading_under(course.config.settings.iter());
            for typed in course.practice_opponents() {
                match practice.add(engine, course, &mut roster, typed, cancel) {
                    Ok(()) => {}
                    Err(why @ (Error::Invalid(_) | Error::File { .. })) => {
                        let typed = text::one_line(typed, 200);
                        let problem = format!("the practice opponent `{typed}` cannot play: {why}");
                        practice.problems.push(problem);
                    }
                    Err(failure) => return Err(failure),
                }
            }
        }
        Ok(Self { roster: Arc::new(roster), ..practice })
    }

    pub fn settings(&self, rules: &Arc<Rules>) -> Result<Settings> {
        Settings::new(rules, self.changes.iter().map(|(key, value)| (&**key, &**value)))
    }

    /// The opponents that can meet a role, by their names in the roster.
    pub fn names_against(&self, rules: &Rules, role: &str) -> Vec<String> {
        let suits = |opponent: &&Opponent| {
            let declared = &opponent.agent.declared;
            declared.game == rules.info.name && can_meet(rules, role, declared.role)
        };
        self.opponents.iter().filter(suits).map(Opponent::typed).collect()
    }

    pub fn entrants_against(&self, rules: &Rules, role: &str) -> Result<Vec<Entrant>> {
        let names = self.names_against(rules, role);
        names.iter().map(|name| self.roster.entrant(rules.info.name, name)).collect()
    }

    /// Seats the opponents, in order, beside an agent that was named alone.
    pub fn fill_seats(&self, rules: &Rules, mut entrants: Vec<Entrant>) -> Result<Vec<Entrant>> {
        let [Entrant { seat, .. }] = &entrants[..] else { return Ok(entrants) };
        if rules.declared_seats() == [1, 1] {
            return Ok(entrants);
        }
        let role = seat.agent.as_ref().map_or("", |agent| &agent.role);
        let seats = self.seats.max(rules.fewest_to_compare());
        let opponents = self.entrants_against(rules, role)?;
        let own_seat = (0..self.seats).position(|seat| rules.info.role_of(seat) == role);
        entrants.extend(opponents.into_iter().cycle().take(seats - 1));
        if let Some(seat) = own_seat.filter(|&seat| seat < entrants.len()) {
            entrants.swap(0, seat);
        }
        Ok(entrants)
    }

    /// `typed` is a name in the roster, or `PATH` or `PATH:NAME` from the course's folder. Either
    /// may be followed by `@key=value`.
    fn add(
        &mut self,
        engine: &Engine,
        course: &Course,
        roster: &mut Roster,
        typed: &str,
        cancel: &Cancel,
    ) -> Result<()> {
        let game = &course.config.game;
        let (head, params) = typed.split_at(typed.find('@').unwrap_or(typed.len()));
        let (file, name) = match head.rsplit_once(':') {
            Some((file, name)) if !course.folder().join(head).exists() => (file, Some(name)),
            _ => (head, None),
        };
        let path = course.folder().join(file);
        let listed = roster.find(game, head).cloned();
        let is_path = path.is_file()
            || listed.is_err() && (path.is_dir() || file.contains(std::path::is_separator));
        let mut found = Vec::new();
        if is_path && !file.is_empty() {
            for (mut agent, plugin) in self.load(engine, course, roster, &path, name, cancel)? {
                agent.source = text::one_line(file, 200);
                let agent = enlist(roster, agent);
                found.push((agent, Some(plugin)));
            }
        } else {
            let agent = listed?;
            let listing = roster.files.iter().find(|listing| listing.name == agent.source);
            found.push((agent, listing.map(|listing| listing.path.clone())));
        }
        for (agent, file) in found {
            let opponent = Opponent { agent, params: params.to_owned(), file };
            roster.entrant(game, &opponent.typed())?;
            if self.opponents.iter().all(|earlier| earlier.typed() != opponent.typed()) {
                self.opponents.push(opponent);
            }
        }
        Ok(())
    }

    /// The agents at a path that are for the course's game, each with its plugin. Source is built.
    fn load(
        &mut self,
        engine: &Engine,
        course: &Course,
        roster: &Roster,
        path: &Path,
        name: Option<&str>,
        cancel: &Cancel,
    ) -> Result<Vec<(Agent, PathBuf)>> {
        let mut agents = Vec::new();
        if path.is_dir() || is_compiled_source(path) {
            let (config, building) = (Some(&course.config), &Building::default());
            let entry = enter_one(engine, path, config, building, cancel, &mut drop)?;
            if let Some(why) = &entry.student.not_entered {
                return Err(Error::file(path, why));
            }
            let candidates = entry.candidates().iter();
            agents.extend(candidates.map(|each| (each.agent.clone(), each.path.clone())));
            self.built.push(entry);
        } else {
            let loaded = load_file(engine, &roster.agents, path, cancel);
            let (_, version) = loaded.map_err(|why| why.at(path))?;
            agents.extend(version.agents.into_iter().map(|agent| (agent, path.to_owned())));
        }
        let game = &course.config.game;
        agents.retain(|(agent, _)| {
            agent.declared.game == game && name.is_none_or(|name| name == agent.declared.name)
        });
        if agents.is_empty() {
            let which = name.map(|name| format!(" `{}`", text::one_line(name, 80)));
            let which = which.unwrap_or_default();
            return Err(Error::file(path, format!("it has no agent{which} for {game}")));
        }
        Ok(agents)
    }
}

fn changes_of(course: Option<&Course>, typed: &[(String, String)]) -> Vec<(String, String)> {
    let own = course.iter().flat_map(|course| course.config.settings.iter());
    let kept = own.filter(|(key, _)| typed.iter().all(|(changed, _)| changed != key));
    kept.map(|(key, value)| (key.to_owned(), value.to_owned())).chain(typed.to_vec()).collect()
}

/// Adds an agent to the roster, unless that very build is there, and gives it as the roster has it.
fn enlist(roster: &mut Roster, mut agent: Agent) -> Agent {
    let namesakes = roster.agents.iter_mut().filter(|other| {
        (other.declared.game, &other.declared.name) == (agent.declared.game, &agent.declared.name)
    });
    let namesakes: Vec<_> = namesakes.collect();
    if let Some(same) = namesakes.iter().find(|other| other.hash == agent.hash) {
        return (*same).clone();
    }
    agent.id = agent.declared.name.clone();
    for other in namesakes {
        other.id = other.qualified_name();
        agent.id = agent.qualified_name();
    }
    roster.agents.push(agent.clone());
    agent
}
