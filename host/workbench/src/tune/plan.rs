//! What the user asks of a tuning, and the steps that follow from it.

use agon_base::{Error, Result, text};

use super::search::search;
use super::session::Session;
use super::state::Method;
use super::sweep::sweep;

pub const USUAL_BUDGET: u32 = 5000;
pub const MOST_BUDGET: u32 = 10_000_000;
pub const MOST_STEPS: u32 = 50;
/// Where the confirmation gives up, unless it is told otherwise.
pub const USUAL_CONFIRMING_SEEDS: u32 = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct TuningPlan {
    /// Each is `KEY`, `KEY=LOW..HIGH` or `KEY=A,B,C`. Empty means the usual ones.
    pub parameters: Vec<String>,
    /// Whether to search even one or two parameters, which are otherwise swept.
    pub always_search: bool,
    /// About how many matches choose the winner.
    pub budget: u32,
    /// How many values of each parameter a sweep's grid has.
    pub steps: Option<u32>,
    pub most_confirming_seeds: u32,
}

impl Default for TuningPlan {
    fn default() -> Self {
        Self {
            parameters: Vec::new(),
            always_search: false,
            budget: USUAL_BUDGET,
            steps: None,
            most_confirming_seeds: USUAL_CONFIRMING_SEEDS,
        }
    }
}

impl TuningPlan {
    pub fn method_for(&self, dimensions: usize) -> Method {
        if self.always_search || dimensions > 2 { Method::CrossEntropy } else { Method::Sweep }
    }

    /// Whether it makes sense for this many parameters.
    pub fn check(&self, dimensions: usize) -> Result<()> {
        let flaw = match self.steps {
            _ if !(1..=MOST_BUDGET).contains(&self.budget) => {
                format!("the budget must be 1 to {} matches", text::thousands(MOST_BUDGET.into()))
            }
            Some(_) if self.method_for(dimensions) != Method::Sweep => {
                "only a sweep has steps, and it takes one or two parameters".to_owned()
            }
            Some(steps) if !(2..=MOST_STEPS).contains(&steps) => {
                format!("a sweep has 2 to {MOST_STEPS} steps, not {steps}")
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid(flaw))
    }

    pub(super) fn carry_out(&self, session: &mut Session) -> Result<()> {
        let trials = self.budget as usize / session.matches_in_trial;
        session.state.method = self.method_for(session.state.dimensions.len());
        let winner = match session.state.method {
            Method::Sweep => sweep(session, trials, self.steps.map(|steps| steps as usize))?,
            Method::CrossEntropy => search(session, trials)?,
        };
        session.confirm(winner, self.most_confirming_seeds)
    }
}
