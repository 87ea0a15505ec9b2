//! Orders entrants by one criterion after another, and remembers which one decided.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Values this close are equal: sums of the same numbers differ in their last bits.
const SAME: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    /// How far it got in a bracket.
    Stage,
    /// From the ties of a Swiss or a group.
    Points,
    Score,
    /// The sum of its opponents' points (Buchholz).
    Opponents,
    /// Its results against those level with it.
    HeadToHead,
    Wins,
    #[serde(skip_deserializing)]
    Seeding,
}

impl Criterion {
    /// As a tournament file has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stage => "stage",
            Self::Opponents => "opponents",
            Self::HeadToHead => "head-to-head",
            other => other.title(),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Stage => "stage reached",
            Self::Points => "points",
            Self::Score => "score",
            Self::Opponents => "opponents' points",
            Self::HeadToHead => "head to head",
            Self::Wins => "wins",
            Self::Seeding => "seeding",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub entrant: usize,
    /// From 1. Those that no criterion separates share it.
    pub rank: usize,
    /// The last criterion after the first that set it apart from others.
    pub tie_break: Option<Criterion>,
}

/// The value by a criterion of each of some entrants that are still level. Higher is better.
type Values<'a> = &'a dyn Fn(Criterion, &[usize]) -> Vec<f64>;

pub(crate) fn compare(first: f64, second: f64) -> Ordering {
    if (first - second).abs() <= SAME { Ordering::Equal } else { first.total_cmp(&second) }
}

/// Best first. Those who share a rank keep the order that they came in.
pub(crate) fn order(entrants: &[usize], criteria: &[Criterion], values: Values) -> Vec<Place> {
    let mut levels = vec![(entrants.to_vec(), None)];
    for (depth, &criterion) in criteria.iter().enumerate() {
        let split = |(level, earlier): (Vec<usize>, Option<Criterion>)| {
            let mut valued: Vec<_> = level.iter().copied().zip(values(criterion, &level)).collect();
            valued.sort_by(|a, b| b.1.total_cmp(&a.1));
            let parts: Vec<_> = valued.chunk_by(|a, b| compare(a.1, b.1).is_eq()).collect();
            let decided = if depth > 0 && parts.len() > 1 { Some(criterion) } else { earlier };
            let parts = parts.iter().map(|part| (part.iter().map(|it| it.0).collect(), decided));
            parts.collect::<Vec<_>>()
        };
        levels = levels.into_iter().flat_map(split).collect();
    }
    let arrivals: BTreeMap<usize, usize> = entrants.iter().copied().zip(0..).collect();
    let mut places = Vec::new();
    for (mut level, tie_break) in levels {
        level.sort_by_key(|entrant| arrivals[entrant]);
        let rank = places.len() + 1;
        places.extend(level.into_iter().map(|entrant| Place { entrant, rank, tie_break }));
    }
    places
}
