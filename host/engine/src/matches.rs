//! From what a user asks for to a match that is ready, and played.

use std::sync::Arc;

use agon_base::{Cancel, Error, LoadError, Result, text};
use agon_games::{Seed, Values};
use agon_referee::{
    AgentSpec, Briefing, Isolation, Limits, MatchSpec, Prologue, Recording, Replay, Report, Rules,
    Seat, SeatSpec, Stop, TeamSpec, in_its_protocol,
};

use crate::games::PackageSeat;
use crate::retry::despite_the_machine;
use crate::runtime::WASM;
use crate::seat::{SandboxedSeat, SeatContext};
use crate::{Engine, Entrant, Plugin, Settings, module_match, whole_match};

/// 128 random bits, since an agent could guess a small seed and so foresee the dice.
pub fn random_seed() -> Seed {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the system has a random source");
    Seed(u128::from_le_bytes(bytes))
}

/// A spec that is known to start, with its plugins.
#[derive(Clone, Debug)]
pub struct Match {
    pub rules: Arc<Rules>,
    pub spec: MatchSpec,
    plugins: Vec<Option<Arc<Plugin>>>,
    /// The recorded turns that a branched match begins with.
    pub prologue: Option<Arc<Prologue>>,
}

impl Match {
    /// Checks that these seats, with the house's last, can play under these settings.
    pub(crate) fn checked(settings: &Settings, seed: Seed, seats: Vec<Entrant>) -> Result<Self> {
        let prepared = Self::unchecked(&settings.rules, settings.values.clone(), seed, seats);
        let spec = &prepared.spec;
        spec.start(&settings.rules).map_err(|why| settings.explain(spec, why.into()))?;
        for (index, seat) in spec.seats.iter().enumerate() {
            Self::check_seat(&settings.rules, index, seat)?;
        }
        Ok(prepared)
    }

    /// Whether the rules can put this agent in the seat with this index.
    pub fn check_seat(rules: &Rules, index: usize, seat: &SeatSpec) -> Result<()> {
        let Some(AgentSpec { role, protocol, .. }) = &seat.agent else { return Ok(()) };
        let (label, wanted, info) = (&seat.label, rules.info.role_of(index), &rules.info);
        if role != wanted {
            return Err(Error::Invalid(format!(
                "seat {} is for the role `{wanted}`, and {label} plays `{role}`",
                index + 1
            )));
        }
        if !rules.serves(role, *protocol) {
            return Err(Error::Invalid(format!(
                "{label} was built for version {protocol} of the {} messages, which version {} of \
                 the rules does not speak",
                info.name, info.rules_version
            )));
        }
        Ok(())
    }

    /// For seats, the house's included, and settings that have been checked together before. A
    /// team takes a seat for each member.
    pub fn unchecked(
        rules: &Arc<Rules>,
        settings: Values,
        seed: Seed,
        seats: Vec<Entrant>,
    ) -> Self {
        let (mut seated, mut teams) = (Vec::new(), Vec::new());
        for entrant in seats {
            let (first_seat, members) = (seated.len(), entrant.seated());
            if entrant.is_team() {
                teams.push(TeamSpec { label: entrant.seat.label, first_seat, size: members.len() });
            }
            seated.extend(members);
        }
        let (seats, plugins) =
            seated.into_iter().map(|entrant| (entrant.seat, entrant.plugin)).unzip();
        let (game, rules_version) = (rules.info.name.to_owned(), rules.info.rules_version);
        let package = rules.package.clone();
        let spec = MatchSpec { game, rules_version, seed, settings, seats, teams, package };
        Self { rules: rules.clone(), spec, plugins, prologue: None }
    }

    /// Plays a match between agents. Setting `cancel` ends it within a moment. If the machine fails
    /// it, it is played again a few times.
    pub fn play(&self, engine: &Engine, recording: Recording, cancel: &Cancel) -> Result<Replay> {
        self.play_on(None, engine, recording, cancel)
    }

    /// Like [`play`](Self::play), with every worker kept on one core.
    pub fn play_on(
        &self,
        core: Option<usize>,
        engine: &Engine,
        recording: Recording,
        cancel: &Cancel,
    ) -> Result<Replay> {
        engine.jail()?;
        despite_the_machine(cancel, || self.play_once(core, engine, recording, cancel))
    }

    fn play_once(
        &self,
        core: Option<usize>,
        engine: &Engine,
        recording: Recording,
        cancel: &Cancel,
    ) -> Result<Replay> {
        let limits = Limits::of(&self.spec.checked_settings(&self.rules)?);
        if recording == Recording::Actions && self.prologue.is_none() {
            let context =
                SeatContext { jail: engine.jail()?, rules: &self.rules, limits, core, cancel };
            let in_one_worker = if module_match::is_worth_trying(engine, &self.plugins) {
                module_match::play(engine, context, self.spec_by_seat(), &self.plugins)?
            } else if limits.isolation == Isolation::Match && self.rules.package.is_none() {
                whole_match::play(context, &self.spec, &self.plugins)?
            } else {
                None
            };
            if let Some(replay) = in_one_worker {
                return Ok(replay);
            }
        }
        let seats = self.seats(engine, core, cancel)?.into_iter().collect::<Option<_>>();
        let seats = seats
            .ok_or_else(|| Error::Invalid("a person can only play in the window".to_owned()))?;
        self.referee_on(core, seats, recording, &mut |_| {})
    }

    /// Plays the match over seats of the caller's own making.
    pub fn referee<'a>(
        &'a self,
        seats: Vec<Box<dyn Seat + 'a>>,
        recording: Recording,
        on_turn: &mut dyn FnMut(&Replay),
    ) -> Result<Replay> {
        self.referee_on(None, seats, recording, on_turn)
    }

    fn referee_on<'a>(
        &'a self,
        core: Option<usize>,
        mut seats: Vec<Box<dyn Seat + 'a>>,
        recording: Recording,
        on_turn: &mut dyn FnMut(&Replay),
    ) -> Result<Replay> {
        if let Some(prologue) = &self.prologue {
            seats = prologue.lead(seats);
        }
        let mut link = self.rules.link(core)?;
        let (link, spec) = (link.as_deref_mut().map(|link| link as _), self.spec_by_seat());
        Ok(agon_referee::play_through(link, &self.rules, spec, seats, recording, on_turn)?)
    }

    /// The spec as it is recorded when the seats are kept apart, whatever isolation was asked for.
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
        cancel: &'a Cancel,
    ) -> Result<Vec<Option<Box<dyn Seat + 'a>>>> {
        for (seat, plugin) in self.spec.seats.iter().zip(&self.plugins) {
            engine.check_seat_may_run(seat, plugin.as_deref())?;
        }
        let limits = Limits::of(&self.spec.checked_settings(&self.rules)?);
        let context =
            SeatContext { jail: engine.jail()?, rules: &self.rules, limits, core, cancel };
        let seats = self.spec.seats.iter().zip(&self.plugins).map(|(seat, plugin)| {
            let (agent, plugin) = seat.agent.as_ref().zip(plugin.as_deref())?;
            let new_seat = move || SandboxedSeat::new(context, plugin, agent);
            if self.rules.package.is_none() {
                return Some(in_its_protocol(&self.rules, agent, Box::new(new_seat())));
            }
            Some(Box::new(PackageSeat {
                new_seat: Box::new(new_seat),
                rules: &self.rules,
                spec: &self.spec,
                limits,
                core,
                cancel,
                is_module: plugin.package.runtime == WASM,
                progress: Default::default(),
            }))
        });
        Ok(seats.collect())
    }
}

impl Entrant {
    /// Loads and builds the agent under these settings, and plays no turn.
    pub fn try_out(
        &self,
        engine: &Engine,
        settings: &Settings,
        cancel: &Cancel,
    ) -> Result<Report, LoadError> {
        let (rules, settings) = (&settings.rules, settings.values.clone());
        let briefing = Briefing {
            seed: [0; 32],
            settings: rules.info.told_to_agents(&settings),
            recording: true,
        };
        let alone = Match::unchecked(rules, settings, Seed(0), vec![self.clone()]);
        despite_the_machine(cancel, || {
            let mut report = Report::default();
            for mut seat in alone.seats(engine, None, cancel)?.into_iter().flatten() {
                seat.begin(briefing.clone(), &mut report).map_err(|stop| match stop {
                    Stop::Fault(_, cause) => LoadError::Rejected(text::one_line(&cause, 600)),
                    Stop::Halt(halt) => Error::from(halt).into(),
                })?;
            }
            Ok(report)
        })
    }
}
