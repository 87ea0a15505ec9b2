//! Which matches a version plays: the plan that the user chose, and the agents loaded for it.

use std::sync::Arc;

use agon_base::Result;
use agon_engine::roster::Roster;
use agon_games::Values;
use agon_referee::Rules;
use agon_workbench::{Contest, ContestPlan, DUEL, LoadedAgent, usual_opponents};

use crate::model::preferences::WorkbenchChoices;
use crate::model::setup::find_agent;
use crate::shell::{Request, Shell};

/// Everything that decides which matches are played. When it changes, they start again.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub version: String,
    hash: String,
    baseline: Option<u32>,
    /// Qualified names.
    pub opponents: Vec<String>,
    pub seats: usize,
    pub settings: Values,
}

/// A packaged game may have changed since the agent was built, or gone.
pub fn rules_of(shell: &Shell, loaded: &LoadedAgent) -> Arc<Rules> {
    let rules = shell.engine.catalog().latest(loaded.agent.declared.game);
    rules.unwrap_or_else(|_| loaded.rules.clone())
}

/// Where [`WorkbenchChoices`] keeps an agent's opponents.
pub fn opponents_key(game: &str, role: &str) -> String {
    format!("{game} {role}")
}

/// The short name of an opponent that the roster has. A course's may have parameters.
pub fn shown_name(roster: &Roster, game: &str, typed: &str) -> Option<String> {
    let (name, params) = typed.split_at(typed.find('@').unwrap_or(typed.len()));
    let whole = find_agent(roster, game, typed).map(|agent| agent.id.clone());
    whole.or_else(|| find_agent(roster, game, name).map(|agent| format!("{}{params}", agent.id)))
}

impl Plan {
    pub fn new(
        shell: &Shell,
        loaded: &LoadedAgent,
        baseline: Option<u32>,
        choices: &WorkbenchChoices,
        roster: &Roster,
    ) -> Self {
        let (agent, game) = (&loaded.agent, loaded.agent.declared.game);
        let key = opponents_key(game, agent.declared.role);
        let mut opponents = choices.opponents.get(&key).cloned().unwrap_or_default();
        opponents.retain(|name| shown_name(roster, game, name).is_some());
        if opponents.is_empty() {
            let usual = usual_opponents(roster, &rules_of(shell, loaded), agent.declared.role);
            opponents = usual.iter().map(|it| it.qualified_name()).collect();
        }
        let settings = choices.settings.get(game).cloned().unwrap_or_default();
        shell.engine.allow_loading_under(settings.iter());
        let seats =
            choices.seats.get(game).copied().unwrap_or(DUEL).max(loaded.rules.fewest_to_compare());
        Self {
            version: agent.id.clone(),
            hash: agent.hash.clone(),
            baseline,
            opponents,
            seats,
            settings,
        }
    }

    /// Loads its agents and reads its settings, so it does not belong in the frame loop.
    pub fn load(
        &self,
        shell: &Shell,
        roster: Arc<Roster>,
        loaded: &LoadedAgent,
    ) -> Result<Contest> {
        let game = loaded.agent.declared.game;
        let opponents = self.opponents.iter().map(|name| roster.entrant(game, name));
        let plan = ContestPlan {
            opponents: opponents.collect::<Result<_>>()?,
            seats: self.seats,
            settings: self.settings.clone(),
            baseline: self.baseline,
        };
        let contest = Contest::new(&shell.engine, roster, loaded, plan)?;
        if let Some(warning) = &contest.warning {
            shell.request(Request::Problem(warning.clone()));
        }
        Ok(contest)
    }
}
