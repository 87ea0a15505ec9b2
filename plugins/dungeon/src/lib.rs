//! The bundled agents of Dungeon.

mod oracle;
mod styles;

use agon_sdk::dungeon::TunableSearch;

use oracle::Oracle;
use styles::{Brawler, Erratic, Scholar, Styled, Turtle};

agon_sdk::export!(
    TunableSearch<Oracle>,
    Styled<Brawler>,
    Styled<Turtle>,
    Styled<Scholar>,
    Styled<Erratic>
);

#[cfg(test)]
mod tests;
