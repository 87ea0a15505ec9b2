//! One version of one game, with its type erased.

use agon_games::{Field, Game, GameInfo, Random, Table};

use crate::Limits;

/// Appends a message as another version has it.
pub type Translate = fn(&[u8], &mut Vec<u8>);
type Start = fn(&Table, Random) -> Result<Box<dyn Game>, String>;

#[derive(Debug)]
pub struct Rules {
    pub info: GameInfo,
    /// Everything that `--set` accepts: the game's settings, then the limits.
    pub fields: Vec<Field>,
    pub(crate) start: Start,
    /// Answers an agent that looks ahead: a question's name, and its arguments.
    pub answer: fn(&str, &[u8]) -> agon_games::questions::Answer,
    older_protocols: Vec<OlderProtocol>,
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
        Self {
            fields: [info.settings.clone(), Limits::fields(&info)].concat(),
            info,
            start: |table, dice| Ok(Box::new(G::start(table, dice)?)),
            answer: G::answer,
            older_protocols: Vec::new(),
        }
    }

    pub fn also_serving(mut self, protocol: OlderProtocol) -> Self {
        self.older_protocols.push(protocol);
        self
    }

    /// Whether an agent that was built for this version of a role's messages can play.
    pub fn serves(&self, role: &str, protocol: u32) -> bool {
        protocol == self.info.protocol || self.older_protocol(role, protocol).is_some()
    }

    /// `None` for the rules' own version, which needs no translating.
    pub fn older_protocol(&self, role: &str, version: u32) -> Option<OlderProtocol> {
        let is_meant = |older: &&OlderProtocol| older.role == role && older.version == version;
        self.older_protocols.iter().find(is_meant).copied()
    }
}
