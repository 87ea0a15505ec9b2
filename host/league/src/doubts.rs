//! What an organiser should look at before marks are released.

use crate::marks::{can_take_a_prize, field_size, is_eligible};
use crate::scheme::marks;
use crate::tally::deviation;
use crate::{Criterion, ResultsTable, Standing, Status};

impl ResultsTable {
    /// Identical entries, rules that nobody can meet, and boundaries within the noise. They name
    /// entrants, so they are not for students.
    pub fn warnings(&self) -> Vec<String> {
        let outcome = if self.spec.config.format.is_league() {
            "They share a rank."
        } else {
            "A bracket places each by its own results."
        };
        let copies = self.identical_entries().into_iter();
        let mut warnings: Vec<String> = copies
            .map(|set| format!("Identical entries: {}. {outcome}", self.names(set)))
            .collect();
        for field in self.by_role().map(field_size).filter(|_| self.is_complete()) {
            let unmet = self.spec.config.marks.iter().filter(|rule| !rule.covers_rank(1, field));
            warnings.extend(unmet.map(|rule| {
                format!("In a field of {field}, nobody can earn {}.", rule.describe())
            }));
        }
        warnings.extend(self.noisy_boundaries());
        warnings
    }

    /// Where more runs of a league could change a mark or a prize.
    pub fn noisy_boundaries(&self) -> Vec<String> {
        let config = &self.spec.config;
        let is_at_stake = config.prizes > 0 || !config.marks.is_empty();
        if !is_at_stake
            || self.spec.is_version_1()
            || !self.is_complete()
            || !config.format.is_league()
        {
            return Vec::new();
        }
        if self.standings.iter().all(|standing| self.trials[standing.entrant].len() < 2) {
            let unknown = "Everything was played on one roll of the dice, so the noise in the \
                           marks cannot be measured.";
            return vec![unknown.to_owned()];
        }
        let mut doubts = Vec::new();
        for standings in self.by_role() {
            let mut note = |boundary: String, mut close: Vec<usize>| {
                close.dedup();
                if !close.is_empty() {
                    let names = self.names(&close);
                    doubts.push(format!(
                        "The boundary of {boundary} is within the noise for {names}."
                    ));
                }
            };
            let field = field_size(standings);
            let ranked: Vec<_> = standings
                .iter()
                .filter(|standing| standing.status != Status::Disqualified)
                .collect();
            for rule in &config.marks {
                // Those whom a better rule covers lose nothing by this one.
                let has_better = |standing: &Standing| {
                    config.marks.iter().any(|other| {
                        other.points > rule.points
                            && other.covers_rank(standing.rank, field)
                            && other.covers_score(standing.score)
                    })
                };
                let inside =
                    ranked.partition_point(|standing| rule.covers_rank(standing.rank, field));
                let is_close = |&(at, standing): &(usize, &&Standing)| {
                    let by_rank =
                        rule.covers_score(standing.score) && self.could_cross(&ranked, inside, at);
                    let by_score = at < inside
                        && rule
                            .min_score
                            .zip(self.margin(standing))
                            .is_some_and(|(least, margin)| (standing.score - least).abs() < margin);
                    is_eligible(&self.spec, standing)
                        && !has_better(standing)
                        && (by_rank || by_score)
                };
                let close = ranked.iter().enumerate().filter(is_close);
                note(marks(rule.points), close.map(|(_, standing)| standing.entrant).collect());
            }
            let hopefuls: Vec<_> = standings
                .iter()
                .filter(|standing| can_take_a_prize(&self.spec, standing))
                .collect();
            if let Some(last) = config.prizes.checked_sub(1).and_then(|at| hopefuls.get(at)) {
                let inside = hopefuls.partition_point(|standing| standing.rank <= last.rank);
                let close =
                    (0..hopefuls.len()).filter(|&at| self.could_cross(&hopefuls, inside, at));
                note("the prizes".to_owned(), close.map(|at| hopefuls[at].entrant).collect());
            }
        }
        doubts
    }

    /// How many runs to add where a boundary is within the noise: as many again, on new seeds.
    pub fn runs_to_add(&self) -> u32 {
        self.spec.config.repeat.max(3)
    }

    /// What ranks an entrant, with the margin of its 95% interval where that is known. In a
    /// bracket it is the stage reached, which is no figure.
    pub fn deciding_figure(&self, standing: &Standing) -> Option<(f64, Option<f64>)> {
        match self.ranked_by() {
            _ if standing.status == Status::Disqualified => None,
            Criterion::Points => Some((standing.points?, None)),
            Criterion::Score if standing.matches > 0 => {
                Some((standing.score, self.margin(standing)))
            }
            _ => None,
        }
    }

    fn margin(&self, standing: &Standing) -> Option<f64> {
        margin_of_mean(&self.trials[standing.entrant])
    }

    /// Whether the one `at` is within the noise of the nearest across a boundary, which has the
    /// first `inside` above it. They played on the same dice, so their trials are compared in pairs.
    fn could_cross(&self, ranked: &[&Standing], inside: usize, at: usize) -> bool {
        let across = if at < inside { Some(inside) } else { inside.checked_sub(1) };
        let Some(other) = across.and_then(|across| ranked.get(across)) else { return false };
        let pairs = self.trials[ranked[at].entrant].iter().zip(&self.trials[other.entrant]);
        let leads: Vec<f64> = pairs.map(|(own, theirs)| own - theirs).collect();
        let gap = (ranked[at].score - other.score).abs();
        margin_of_mean(&leads).is_some_and(|margin| gap + 1e-9 < margin)
    }
}

/// Half the width of the 95% interval, by Student's t.
fn margin_of_mean(samples: &[f64]) -> Option<f64> {
    let (spread, freedom) = (deviation(samples)?, samples.len() as f64 - 1.0);
    let t = match samples.len() {
        2 => 12.71,
        3 => 4.30,
        4 => 3.18,
        5 => 2.78,
        _ => 1.96 + 2.37 / freedom + 3.4 / (freedom * freedom),
    };
    Some(t * spread / (samples.len() as f64).sqrt())
}
