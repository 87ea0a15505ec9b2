//! The list of games.

use std::sync::LazyLock;

use agon_games::{Field, Game, GameInfo, Random, Table};

use crate::{Invalid, Limits, text};

static GAMES: LazyLock<Vec<Rules>> = LazyLock::new(|| {
    vec![
        // One line a game.
        Rules::of::<agon_games::dilemma::Dilemma>(),
        Rules::of::<agon_games::tanks::Tanks>(),
        Rules::of::<agon_games::pyramid::Pyramid>(),
        Rules::of::<agon_games::dungeon::Dungeon>(),
        Rules::of::<agon_games::comprpg::CompRpg>(),
    ]
});

pub fn all() -> &'static [Rules] {
    &GAMES
}

pub fn find(name: &str) -> Result<&'static Rules, Invalid> {
    let names = || all().iter().map(|rules| rules.info.name);
    let found = all().iter().find(|rules| rules.info.name == name);
    found.ok_or_else(|| Invalid(text::unknown("game", name, names())))
}

type Start = fn(&Table, Random) -> Result<Box<dyn Game>, String>;

/// A game, with its type erased.
#[derive(Debug)]
pub struct Rules {
    pub info: GameInfo,
    /// Everything that `--set` accepts: the game's settings, then the limits.
    pub fields: Vec<Field>,
    pub(crate) start: Start,
}

impl Rules {
    pub fn of<G: Game>() -> Self {
        let info = G::info();
        let fields = [info.settings.clone(), Limits::fields(&info)].concat();
        Self { info, fields, start: |table, dice| Ok(Box::new(G::start(table, dice)?)) }
    }
}
