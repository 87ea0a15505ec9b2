//! Opens a file that may be a history, a save or a replay, by what it holds.

use std::any::Any;
use std::path::Path;

use agon_base::{Error, Result, text_file};
use agon_engine::replay_file;
use agon_games::Events;
use agon_games::comprpg::save::{self, Saved};
use agon_games::comprpg::text::Flaw;
use agon_games::comprpg::{Battle, CompRpg};
use agon_referee::{Cursor, Invalid, Replay};

use crate::catalog;
use crate::comprpg::history::{self, History};
use crate::comprpg::stats::{Stats, history_of};

#[derive(Clone, Debug)]
pub enum Document {
    History(History),
    Save(Box<Saved>),
    /// Each game of a match, with the seat that moved first in it.
    Replay(Vec<(Battle, usize)>),
}

pub fn open_save(path: &Path) -> Result<Battle> {
    if replay_file::is_replay(path) {
        return Err(Error::file(
            path,
            "it is a replay; the window saves any of its turns as a game",
        ));
    }
    let saved = save::read(&text_file::read(path)?);
    Ok(saved.map_err(|flaw| Error::file(path, flaw))?.battle)
}

impl Document {
    pub fn open(path: &Path) -> Result<Self> {
        if replay_file::is_replay(path) {
            return Self::of_replay(&replay_file::open(catalog(), path)?)
                .map_err(|why| Error::file(path, why));
        }
        Self::read(&text_file::read(path)?).map_err(|flaw| Error::file(path, flaw))
    }

    /// Whether a file is meant as a save or a history, sound or not, and so is no agent.
    pub fn is_meant(path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("save"))
            || text_file::read(path).is_ok_and(|it| save::is_save(&it) || history::is_meant(&it))
    }

    /// A save, if the text begins as one, and otherwise a history.
    pub fn read(text: &str) -> Result<Self, Flaw> {
        if save::is_save(text) {
            Ok(Self::Save(Box::new(save::read(text)?)))
        } else {
            history::read(text).map(Self::History)
        }
    }

    pub fn of_replay(replay: &Replay) -> Result<Self, Invalid> {
        let mut cursor = Cursor::start(&*catalog().rules_of(&replay.spec)?, replay)?;
        let mut games = Vec::new();
        loop {
            let Some(game) = (cursor.game() as &dyn Any).downcast_ref::<CompRpg>() else {
                return Err(Invalid(format!(
                    "it is a replay of {}, not comprpg",
                    replay.spec.game
                )));
            };
            if game.battle().ending().is_some() || cursor.turn() == replay.outcome.turns {
                games.push((game.battle().clone(), game.player_of(0)));
            }
            if !cursor.advance(replay, &mut Events::default())? {
                return Ok(Self::Replay(games));
            }
        }
    }

    /// A replay's rows are its seats, over all its games.
    pub fn stats(&self) -> Stats {
        match self {
            Self::History(history) => Stats::of(history),
            Self::Save(saved) => Stats::of(&saved.written),
            Self::Replay(games) => {
                let mut stats = Stats::default();
                games.iter().for_each(|(battle, first)| stats.add(&history_of(battle), *first));
                stats
            }
        }
    }

    /// One game's rows, by player. The error says how many games there are.
    pub fn stats_of_game(&self, game: usize) -> Result<Stats, String> {
        match self {
            Self::Replay(games) => match games.get(game.wrapping_sub(1)) {
                Some((battle, _)) => Ok(Stats::of(&history_of(battle))),
                None => Err(format!("it holds games 1 to {}, and no game {game}", games.len())),
            },
            _ if game == 1 => Ok(self.stats()),
            _ => Err(format!("it holds one game, and no game {game}")),
        }
    }
}
