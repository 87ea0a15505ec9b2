//! The flags by which `compare` and `tune` choose their opponents and settings.

use agon_course::Practice;
use agon_engine::{Engine, Entrant};
use agon_referee::Rules;
use agon_workbench::{bundled_opponents, versions};
use anyhow::Result;

use super::course::CourseFlag;
use crate::context::key_value;

#[derive(clap::Args)]
pub struct Opposition {
    /// Play this opponent; repeatable
    #[arg(long, value_name = "AGENT")]
    against: Vec<String>,
    /// Play every bundled agent
    #[arg(long)]
    panel: bool,
    /// Agents in one match, where the game seats more than two [default: the course's, or 2]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    #[command(flatten)]
    pub course: CourseFlag,
    /// Change a setting or a limit; `agon list GAME` shows them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_value)]
    settings: Vec<(String, String)>,
}

impl Opposition {
    pub fn practice(&self, engine: &Engine, rules: &Rules) -> Result<Practice> {
        self.course.practice(engine, rules.info.name, &self.settings)
    }

    pub fn seats(&self, practice: &Practice) -> usize {
        self.seats.unwrap_or(practice.seats)
    }

    /// Those that were named, or else the course's. There may be none.
    pub fn opponents(
        &self,
        engine: &Engine,
        practice: &Practice,
        rules: &Rules,
        subject: &Entrant,
    ) -> Result<Vec<Entrant>> {
        let enter =
            |typed: &String| versions::entrant(engine, &practice.roster, rules.info.name, typed);
        let mut opponents = self.against.iter().map(enter).collect::<Result<Vec<_>, _>>()?;
        let role = subject.seat.agent.as_ref().map_or("", |agent| &agent.role);
        if self.panel {
            for opponent in bundled_opponents(&practice.roster, rules, role) {
                opponents.push(opponent.enter([])?);
            }
        } else if opponents.is_empty() {
            opponents = practice.entrants_against(rules, role)?;
        }
        Ok(opponents)
    }
}
