//! Which matches a version plays: the plan that the user chose, and the agents loaded for it.

use std::sync::Arc;

use agon_engine::roster::Roster;
use agon_engine::workbench::{DUEL, Loaded, Panel, usual_opponents};
use agon_engine::{Entrant, Result, Settings};
use agon_games::Values;
use agon_referee::{Rules, registry};

use crate::model::preferences::WorkbenchChoices;
use crate::shell::{Request, Shell};

/// Everything that decides which matches are played. When it changes, they start again.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub version: String,
    hash: String,
    baseline: Option<usize>,
    /// Qualified names.
    pub opponents: Vec<String>,
    pub seats: usize,
    pub settings: Values,
}

pub fn rules_of(loaded: &Loaded) -> &'static Rules {
    registry::find(loaded.agent.declared.game).expect("a loaded agent's game is known")
}

/// Where [`WorkbenchChoices`] keeps an agent's opponents.
pub fn opponents_key(loaded: &Loaded) -> String {
    format!("{} {}", loaded.agent.declared.game, loaded.agent.declared.role)
}

impl Plan {
    pub fn new(
        loaded: &Loaded,
        baseline: Option<usize>,
        choices: &WorkbenchChoices,
        roster: &Roster,
    ) -> Self {
        let (agent, game) = (&loaded.agent, loaded.agent.declared.game);
        let mut opponents =
            choices.opponents.get(&opponents_key(loaded)).cloned().unwrap_or_default();
        opponents.retain(|name| roster.find(game, name).is_ok());
        if opponents.is_empty() {
            let usual = usual_opponents(roster, rules_of(loaded), agent.declared.role);
            opponents = usual.iter().map(|it| it.qualified_name()).collect();
        }
        let settings = choices.settings.get(game).cloned().unwrap_or_default();
        let seats = choices.seats.get(game).copied().unwrap_or(DUEL);
        Self {
            version: agent.id.clone(),
            hash: agent.hash.clone(),
            baseline,
            opponents,
            seats,
            settings,
        }
    }
}

/// A plan with its agents loaded and its settings read.
pub struct Contest {
    pub roster: Arc<Roster>,
    pub panel: Panel,
    /// `None` for a first version.
    pub before: Option<Entrant>,
    pub after: Entrant,
}

impl Contest {
    pub fn new(shell: &Shell, roster: Arc<Roster>, loaded: &Loaded, plan: &Plan) -> Result<Self> {
        let (rules, after) = (rules_of(loaded), loaded.agent.enter([])?);
        let opponents = plan.opponents.iter().map(|name| roster.entrant(rules.info.name, name));
        let settings = Settings::new(rules, plan.settings.iter())?;
        let opponents = opponents.collect::<Result<_>>()?;
        let panel = Panel::with_seats(&roster, settings, &after, opponents, plan.seats)?;
        let before = loaded.earlier(&shell.engine, &roster, plan.baseline).unwrap_or_else(|why| {
            shell.request(Request::Problem(why.to_string()));
            None
        });
        Ok(Self { roster, panel, before, after })
    }
}
