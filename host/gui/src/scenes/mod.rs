//! One scene a game, and the list of them.

mod brush;
mod comprpg;
mod debug_drawing;
mod dilemma;
mod dungeon;
pub mod magnifier;
mod packaged;
mod pixel_art;
mod pyramid;
mod scene;
mod tanks;
mod verdict;

use std::path::Path;

use agon_games::Game;
use agon_referee::Rules;

use scene::own;
pub use scene::{AnyScene, Opened, Pace, Pick, Plotted, Scene, Stat, View};

static SCENES: &[Entry] = &[
    // One line a game.
    Entry::of::<dilemma::DilemmaScene>(),
    Entry::of::<tanks::TanksScene>(),
    Entry::of::<pyramid::PyramidScene>(),
    Entry::of::<dungeon::DungeonScene>(),
    Entry::of::<comprpg::CompRpgScene>(),
];

static OF_PACKAGES: Entry = Entry::of::<packaged::PackagedScene>();

pub struct Entry {
    game: fn() -> agon_games::GameInfo,
    pub pace: Pace,
    pub plotted: Plotted,
    pub figure: fn(&dyn Game, usize) -> Option<f64>,
    pub round: fn(&dyn Game) -> u32,
    opening: &'static [&'static str],
    pub create: fn(&dyn Game) -> Box<dyn AnyScene>,
    pub settings_ui: fn(&mut egui::Ui, &[(String, usize)], &mut agon_games::Values) -> bool,
    open: fn(&Path) -> Opened,
}

impl Entry {
    const fn of<S: Scene>() -> Self {
        Self {
            game: S::Game::info,
            pace: S::PACE,
            plotted: S::PLOTTED,
            figure: |game, seat| S::figure(own(game), seat),
            round: |game| S::round(own(game)),
            opening: S::OPENING,
            create: |game| Box::new(S::new(own(game))),
            settings_ui: S::settings_ui,
            open: S::open,
        }
    }
}

pub fn of(rules: &Rules) -> &'static Entry {
    if rules.package.is_some() {
        return &OF_PACKAGES;
    }
    SCENES
        .iter()
        .find(|entry| (entry.game)().name == rules.info.name)
        .expect("every game has a scene")
}

/// The bundled agents of the match that the Arena first shows.
pub fn opening(rules: &Rules) -> Vec<&'static str> {
    let Some(game) = &rules.package else { return of(rules).opening.to_vec() };
    let [least, most] = rules.declared_seats();
    let mut agents = vec!["random"; least.max(2).min(most)];
    if !game.description.has_secrets {
        agents[0] = "mcts";
    }
    agents
}

/// Offers a file to each game in turn.
pub fn open(path: &Path) -> Opened {
    SCENES.iter().find_map(|entry| (entry.open)(path))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_game_has_a_scene_that_opens_with_enough_seats() {
        for rules in agon_builtin::catalog().games() {
            assert!(
                rules.info.seats.contains(&super::opening(&rules).len()),
                "{}",
                rules.info.name
            );
        }
    }
}
