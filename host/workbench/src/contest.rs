//! A new version of an agent, the one before it, and the opponents that both meet.

use std::sync::Arc;

use agon_base::Result;
use agon_engine::roster::Roster;
use agon_engine::{Engine, Entrant, Settings};
use agon_games::Values;

use crate::{LoadedAgent, Panel};

/// What the author has chosen.
#[derive(Clone, Debug)]
pub struct ContestPlan {
    /// Empty means the usual bundled ones.
    pub opponents: Vec<Entrant>,
    pub seats: usize,
    /// Only those that differ from the defaults.
    pub settings: Values,
    /// The version to measure against. `None` is the one before.
    pub baseline: Option<u32>,
}

pub struct Contest {
    pub roster: Arc<Roster>,
    pub panel: Panel,
    /// `None` for a first version.
    pub before: Option<Entrant>,
    pub after: Entrant,
    /// Why an earlier version cannot play, which does not stop the new one.
    pub warning: Option<String>,
}

impl Contest {
    pub fn new(
        engine: &Engine,
        roster: Arc<Roster>,
        loaded: &LoadedAgent,
        plan: ContestPlan,
    ) -> Result<Self> {
        let declared = &loaded.agent.declared;
        let rules = &engine.catalog().latest(declared.game)?;
        let settings = Settings::new(rules, plan.settings.iter())?;
        let after = loaded.agent.enter([])?;
        let panel = Panel::or_usual(&roster, settings, &after, plan.opponents, plan.seats)?;
        let (before, warning) = match loaded.earlier(engine, &roster, plan.baseline) {
            Ok(before) => (before, None),
            Err(why) => (None, Some(why.to_string())),
        };
        Ok(Self { roster, panel, before, after, warning })
    }
}
