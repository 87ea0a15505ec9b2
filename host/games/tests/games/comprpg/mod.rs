//! The tools and both readers, on the reference files.

mod bars;
mod histories;
mod saves;

const SAVE: &str = include_str!("../../../../../tests/data/comprpg/example.save");
const HISTORY: &str = include_str!("../../../../../tests/data/comprpg/history.txt");
const CSV: &str = include_str!("../../../../../tests/data/comprpg/history.csv");

fn example() -> agon_games::comprpg::Battle {
    agon_games::comprpg::save::read(SAVE).expect("the example loads").battle
}
