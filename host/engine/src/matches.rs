//! From what a user asks for to a match that is ready, and played.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use agon_games::{Kind, Seed, Values};
use agon_referee::{
    Briefing, Isolation, Limits, MatchSpec, Prologue, Recording, Replay, Report, Rules, Seat,
    SeatSpec, Stop, resolve_fields,
};

use crate::roster::Roster;
use crate::seat::{SandboxedSeat, Venue};
use crate::{Engine, Error, Library, Result, text_file, whole_match};

/// 128 random bits, since an agent could guess a small seed and so foresee the dice.
pub fn random_seed() -> Seed {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a random source");
    Seed(u128::from_le_bytes(bytes))
}

/// A seat's spec, with the very version of the library that it names.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub seat: SeatSpec,
    /// `None` is a person.
    pub library: Option<Arc<Library>>,
}

impl Entrant {
    pub fn person() -> Self {
        Self { seat: SeatSpec { label: "You".to_owned(), agent: None }, library: None }
    }
}

/// A game's settings and limits, checked, with files read in.
#[derive(Clone, Debug)]
pub struct Settings {
    pub rules: &'static Rules,
    pub values: Values,
    /// Each setting that came from a file, so that an error can name the file.
    files: Vec<(String, PathBuf)>,
}

impl Settings {
    pub fn new<'a>(
        rules: &'static Rules,
        changes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self> {
        let mut values = resolve_fields("setting", &rules.fields, changes)?;
        let mut files = Vec::new();
        for field in &rules.fields {
            let typed: String = values.get(&field.key);
            if let Kind::File(words) = &field.kind
                && !typed.is_empty()
                && !words.contains(&typed)
            {
                let path = Path::new(&typed);
                if !words.is_empty() && !path.exists() {
                    let (key, kind) = (&field.key, &field.kind);
                    return Err(Error::file(
                        path,
                        format!("there is no such file; `{key}` is {kind}"),
                    ));
                }
                let contents = text_file::read(path)?;
                if contents.trim().is_empty() {
                    return Err(Error::file(path, "it is empty"));
                }
                values.set(&field.key, contents);
                files.push((field.key.clone(), path.to_owned()));
            }
        }
        Ok(Self { rules, values, files })
    }

    /// Settings that were resolved before, such as a replay's.
    pub fn of(spec: &MatchSpec) -> Result<Self> {
        let rules = spec.rules()?;
        Ok(Self { rules, values: spec.checked_settings(rules)?, files: Vec::new() })
    }

    /// The bundled agents that join every match.
    pub fn house(&self, roster: &Roster) -> Result<Vec<Entrant>> {
        let names = (self.rules.info.house_agents)(&self.values).into_iter();
        names.map(|name| roster.entrant(self.rules.info.name, &format!("bundled:{name}"))).collect()
    }

    /// Blames a file for a spec that does not start, if it does start without that file.
    fn explain(&self, spec: &MatchSpec, error: Error) -> Error {
        let defaults = Values::defaults(&self.rules.fields);
        let culprit = self.files.iter().find(|(key, _)| {
            let mut without = spec.clone();
            without.settings.set(key, defaults.get::<String>(key));
            without.start(self.rules).is_ok()
        });
        match culprit {
            Some((_, path)) => Error::file(path, error),
            None => error,
        }
    }
}

/// A spec that is known to start, with its libraries.
#[derive(Clone, Debug)]
pub struct Match {
    pub rules: &'static Rules,
    pub spec: MatchSpec,
    libraries: Vec<Option<Arc<Library>>>,
    /// The recorded turns that a branched match begins with.
    pub prologue: Option<Arc<Prologue>>,
}

impl Match {
    /// Seats the entrants in order, and the house after them.
    pub fn new(
        roster: &Roster,
        settings: &Settings,
        seed: Seed,
        mut entrants: Vec<Entrant>,
    ) -> Result<Self> {
        entrants.extend(settings.house(roster)?);
        let prepared = Self::unchecked(settings.rules, settings.values.clone(), seed, entrants);
        let (spec, info) = (&prepared.spec, &settings.rules.info);
        spec.start(settings.rules).map_err(|why| settings.explain(spec, why.into()))?;
        for (index, seat) in spec.seats.iter().enumerate() {
            let wanted = info.role_of(index);
            if let Some(agent) = seat.agent.as_ref().filter(|agent| agent.role != wanted) {
                return Err(Error::Invalid(format!(
                    "seat {} is for the role `{wanted}`, and {} plays `{}`",
                    index + 1,
                    seat.label,
                    agent.role
                )));
            }
        }
        Ok(prepared)
    }

    /// For seats, the house's included, and settings that have been checked together before.
    pub(crate) fn unchecked(
        rules: &'static Rules,
        settings: Values,
        seed: Seed,
        seats: Vec<Entrant>,
    ) -> Self {
        let (seats, libraries) = seats.into_iter().map(|it| (it.seat, it.library)).unzip();
        let (game, rules_version) = (rules.info.name.to_owned(), rules.info.rules_version);
        let spec = MatchSpec { game, rules_version, seed, settings, seats };
        Self { rules, spec, libraries, prologue: None }
    }

    /// Plays a match between agents. Setting `cancel` ends it within a moment.
    pub fn play(
        &self,
        engine: &Engine,
        recording: Recording,
        cancel: &AtomicBool,
    ) -> Result<Replay> {
        self.play_on(None, engine, recording, cancel)
    }

    pub(crate) fn play_on(
        &self,
        core: Option<usize>,
        engine: &Engine,
        recording: Recording,
        cancel: &AtomicBool,
    ) -> Result<Replay> {
        let limits = Limits::of(&self.spec.checked_settings(self.rules)?);
        if limits.isolation == Isolation::Match
            && recording == Recording::Actions
            && self.prologue.is_none()
        {
            let venue =
                Venue { sandbox: engine.sandbox()?, rules: self.rules, limits, core, cancel };
            if let Some(replay) = whole_match::play(venue, &self.spec, &self.libraries)? {
                return Ok(replay);
            }
        }
        let seats = self.seats(engine, core, cancel)?.into_iter().collect::<Option<_>>();
        let seats = seats
            .ok_or_else(|| Error::Invalid("a person can only play in the window".to_owned()))?;
        self.referee(seats, recording, &mut |_| {})
    }

    pub(crate) fn referee<'a>(
        &'a self,
        mut seats: Vec<Box<dyn Seat + 'a>>,
        recording: Recording,
        on_turn: &mut dyn FnMut(&Replay),
    ) -> Result<Replay> {
        if let Some(prologue) = &self.prologue {
            seats = prologue.lead(seats);
        }
        Ok(agon_referee::play(self.rules, self.spec_by_seat(), seats, recording, on_turn)?)
    }

    /// The spec as it is recorded when each seat has a process, whatever isolation was asked for.
    pub(crate) fn spec_by_seat(&self) -> MatchSpec {
        let mut spec = self.spec.clone();
        spec.settings.set(Isolation::KEY, Isolation::SEAT);
        spec
    }

    /// A sandboxed seat for each agent, and `None` for each person.
    pub fn seats<'a>(
        &'a self,
        engine: &'a Engine,
        core: Option<usize>,
        cancel: &'a AtomicBool,
    ) -> Result<Vec<Option<Box<dyn Seat + 'a>>>> {
        let limits = Limits::of(&self.spec.checked_settings(self.rules)?);
        let venue = Venue { sandbox: engine.sandbox()?, rules: self.rules, limits, core, cancel };
        let seats = self.spec.seats.iter().zip(&self.libraries).map(|(seat, library)| {
            let seat = SandboxedSeat::new(venue, library.as_ref()?, seat.agent.as_ref()?);
            Some(Box::new(seat) as Box<dyn Seat>)
        });
        Ok(seats.collect())
    }
}

impl Entrant {
    /// Loads and builds the agent under the default settings, and plays no turn.
    pub(crate) fn try_out(
        &self,
        engine: &Engine,
        rules: &'static Rules,
        cancel: &AtomicBool,
    ) -> Result<Report, String> {
        let settings = Values::defaults(&rules.fields);
        let briefing = Briefing {
            seed: [0; 32],
            settings: rules.info.told_to_agents(&settings),
            recording: true,
        };
        let alone = Match::unchecked(rules, settings, Seed(0), vec![self.clone()]);
        let mut report = Report::default();
        for mut seat in
            alone.seats(engine, None, cancel).map_err(|why| why.to_string())?.into_iter().flatten()
        {
            seat.begin(briefing.clone(), &mut report).map_err(|stop| match stop {
                Stop::Fault(_, cause) => agon_referee::text::one_line(&cause, 600),
                Stop::Halt(halt) => halt.to_string(),
            })?;
        }
        Ok(report)
    }
}
