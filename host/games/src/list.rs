//! The list of built-in games.

use std::sync::LazyLock;

use agon_engine::Catalog;
use agon_referee::{BundledTeam, Rules};

const TANK_TEAMS: &[BundledTeam] = &[BundledTeam {
    name: "squad",
    description: "A team of three wingmen, one of them a droid that aims by the others' radars",
    members: &["wingman", "wingman", "wingman@tank=droid"],
}];

/// One line for each version of a game's rules. A released one stays for good.
static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    Catalog::new([
        Rules::of::<agon_games::dilemma::Dilemma>(),
        Rules::of::<agon_games::tanks::Tanks>().with_teams(TANK_TEAMS),
        Rules::of::<agon_games::pyramid::Pyramid>(),
        Rules::of::<agon_games::dungeon::Dungeon>(),
        Rules::of::<agon_games::comprpg::CompRpg>(),
    ])
});

pub fn catalog() -> &'static Catalog {
    &CATALOG
}
