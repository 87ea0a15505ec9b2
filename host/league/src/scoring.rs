//! What each seat's score counts for in a tournament.

use agon_referee::SeatOutcome;

use crate::{RankBy, TournamentSpec};

/// `seats` are those of one match's entrants.
///
/// A seat with a fault is last in its match, so it keeps none of its points. Shares are measured
/// from the game's lowest score, and those who all have that share equally. A packaged game states
/// none, so the lowest of the match stands for it.
pub fn counted_scores(spec: &TournamentSpec, seats: &[SeatOutcome]) -> Vec<f64> {
    let lowest = match spec.is_version_1() {
        true => 0.0,
        false => seats.iter().map(|seat| seat.score).fold(spec.lowest_score, f64::min),
    };
    let is_kept = |seat: &SeatOutcome| seat.fault.is_none() || spec.is_version_1();
    let scores = seats.iter().map(|seat| if is_kept(seat) { seat.score } else { lowest });
    if spec.config.rank_by == RankBy::Score {
        return scores.collect();
    }
    let mut parts: Vec<f64> = scores.map(|score| (score - lowest).max(0.0)).collect();
    if parts.iter().all(|&part| part == 0.0) && !spec.is_version_1() {
        parts = seats.iter().map(|seat| f64::from(seat.fault.is_none())).collect();
    }
    let total: f64 = parts.iter().sum();
    parts.iter().map(|part| if total > 0.0 { part / total } else { 0.0 }).collect()
}

/// What decides between the sides of a tie or the members of a group that are level on wins.
pub(crate) fn bracket_scores(spec: &TournamentSpec, seats: &[SeatOutcome]) -> Vec<f64> {
    if spec.is_version_1() {
        return seats.iter().map(|seat| seat.score).collect();
    }
    counted_scores(spec, seats)
}
