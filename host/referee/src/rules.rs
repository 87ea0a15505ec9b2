//! One version of one game, with its type erased.

use std::sync::Arc;

use agon_base::Error;
use agon_games::package::PackagedGame;
use agon_games::{Field, Game, GameInfo, Random, Table, Values};

use crate::{GameCode, GameLink, GameSpec, Halt, Limits};

const TEAM_SIZE_KEY: &str = "team-size";

/// Appends a message as another version has it.
pub type Translate = fn(&[u8], &mut Vec<u8>);
type Start = fn(&Table, Random) -> Result<Box<dyn Game>, String>;

#[derive(Debug)]
pub struct Rules {
    pub info: GameInfo,
    /// Everything that `--set` accepts: the game's settings, then the limits.
    pub fields: Vec<Field>,
    pub(crate) start: Start,
    /// The rules themselves speak every version of the messages from this one to the latest.
    pub oldest_protocol: u32,
    /// The most seats in a team. It is 0 in a game without teams.
    pub largest_team: usize,
    /// The agents' parameters that can change a result, each as a key and a value.
    pub decisive_parameters: &'static [(&'static str, &'static str)],
    pub bundled_teams: &'static [BundledTeam],
    /// Answers an agent that looks ahead: a question's name, and its arguments.
    pub answer: fn(&str, &[u8]) -> agon_games::questions::Answer,
    older_protocols: Vec<OlderProtocol>,
    /// Only a game that is not built in has one.
    pub package: Option<GameSpec>,
    /// Without it, a packaged game's records can be read, and no match of it played.
    code: Option<Arc<dyn GameCode>>,
}

/// A team of bundled agents.
#[derive(Clone, Copy, Debug)]
pub struct BundledTeam {
    pub name: &'static str,
    pub description: &'static str,
    /// Each is `NAME` or `NAME@key=value`. The leader is first.
    pub members: &'static [&'static str],
}

/// How to speak to an agent that was built for an earlier version of one role's messages. Replays
/// hold only the rules' own messages.
#[derive(Clone, Copy, Debug)]
pub struct OlderProtocol {
    pub role: &'static str,
    pub version: u32,
    /// Writes an observation as that version has it.
    pub observation: Translate,
    /// Writes that version's action as the rules take it. No bytes may make it panic.
    pub action: Translate,
}

impl Rules {
    pub fn of<G: Game>() -> Self {
        let info = G::info();
        let mut fields = [info.settings.clone(), Limits::fields(&info)].concat();
        if let most @ 1.. = G::largest_team() as i64 {
            let help = "Most members in a team; 0 allows no teams";
            fields.push(Field::integer(TEAM_SIZE_KEY, most, 0..=most, help));
        }
        Self {
            fields,
            info,
            start: |table, dice| Ok(Box::new(G::start(table, dice)?)),
            oldest_protocol: G::oldest_protocol(),
            largest_team: G::largest_team(),
            decisive_parameters: G::decisive_parameters(),
            bundled_teams: &[],
            answer: G::answer,
            older_protocols: Vec::new(),
            package: None,
            code: None,
        }
    }

    /// The error says what is wrong with the game's description.
    pub fn of_package(package: GameSpec, code: Option<Arc<dyn GameCode>>) -> Result<Self, String> {
        let info = package.checked_info()?;
        let fields = [info.settings.clone(), Limits::fields(&info)].concat();
        Ok(Self { info, fields, package: Some(package), code, ..Self::of::<PackagedGame>() })
    }

    /// What runs a packaged game.
    pub fn code(&self) -> agon_base::Result<&dyn GameCode> {
        self.code.as_deref().ok_or_else(|| {
            Error::Invalid(format!(
                "it needs the very version of the game {} that it was played with, and no plugin \
                 folder or course has that",
                self.info.name
            ))
        })
    }

    /// A built-in game needs none. `core` only affects speed.
    pub fn link(&self, core: Option<usize>) -> Result<Option<Box<dyn GameLink + '_>>, Halt> {
        let code = self.package.as_ref().map(|_| self.code()).transpose();
        Ok(code.map_err(|why| Halt::Game(why.to_string()))?.map(|code| code.link(core)))
    }

    /// As its author declares them. A solitaire's match may have more, each with its own copy.
    pub fn declared_seats(&self) -> [usize; 2] {
        let usual = [*self.info.seats.start(), *self.info.seats.end()];
        self.package.as_ref().map_or(usual, |package| package.description.seats)
    }

    /// The seats of a match in which agents are compared, unless more are asked for.
    pub fn fewest_to_compare(&self) -> usize {
        2.max(*self.info.seats.start())
    }

    /// Whether a team of this size may play under these settings, which have been checked.
    pub fn check_team_size(&self, settings: &Values, size: usize) -> Result<(), String> {
        if self.largest_team == 0 {
            return Err(format!("{} is not played in teams", self.info.name));
        }
        let most = settings.0.get(TEAM_SIZE_KEY).and_then(|most| most.parse().ok());
        match most.unwrap_or(self.largest_team) {
            most if (1..=most).contains(&size) => Ok(()),
            0 => Err(format!("`{TEAM_SIZE_KEY}` is 0, so no team may play")),
            most => Err(format!("it has {size} members, and `{TEAM_SIZE_KEY}` allows 1 to {most}")),
        }
    }

    pub fn with_teams(self, bundled_teams: &'static [BundledTeam]) -> Self {
        Self { bundled_teams, ..self }
    }

    pub fn also_serving(mut self, protocol: OlderProtocol) -> Self {
        self.older_protocols.push(protocol);
        self
    }

    /// Whether an agent that was built for this version of a role's messages can play.
    pub fn serves(&self, role: &str, protocol: u32) -> bool {
        (self.oldest_protocol..=self.info.protocol).contains(&protocol)
            || self.older_protocol(role, protocol).is_some()
    }

    /// `None` for the rules' own version, which needs no translating.
    pub fn older_protocol(&self, role: &str, version: u32) -> Option<OlderProtocol> {
        let is_meant = |older: &&OlderProtocol| older.role == role && older.version == version;
        self.older_protocols.iter().find(is_meant).copied()
    }
}
