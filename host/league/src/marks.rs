//! Bonus marks and prizes.

use crate::{Part, Standing, Status, TournamentSpec};

/// Awards them within one role's finished standings. The house counts in the ranks, and the
/// disqualified do not.
pub(crate) fn award(spec: &TournamentSpec, standings: &mut [Standing]) {
    let is_in = |it: &Standing| it.status != Status::Disqualified;
    let is_eligible =
        |it: &Standing| is_in(it) && spec.entrants[it.entrant].part == Part::Contender;
    let field = standings.iter().filter(|it| is_in(it)).count() as f64;
    let ranks: Vec<usize> =
        standings.iter().filter(|it| is_eligible(it)).map(|it| it.rank).collect();
    for standing in standings.iter_mut().filter(|it| is_eligible(it)) {
        let rank = standing.rank;
        let earned = spec.config.marks.iter().filter(|rule| {
            rule.top.is_none_or(|top| rank <= top)
                && rule.top_share.is_none_or(|share| rank as f64 <= share * field + 1e-9)
        });
        let consolation = if standing.first_loser { spec.config.first_loser } else { 0 };
        let best = earned.map(|rule| rule.points).max().unwrap_or(0);
        standing.marks = best.saturating_add(consolation);
        standing.prize = ranks.partition_point(|&other| other < rank) < spec.config.prizes;
    }
}
