//! Bradley-Terry ratings on the Elo scale, fitted to all results at once.

use crate::TournamentSpec;
use crate::cross::Cross;
use crate::variance::{self, Information};

const AVERAGE: f64 = 1500.0;
const ELO_PER_LOG: f64 = 400.0 / std::f64::consts::LN_10;
/// Everyone has also drawn two games with an average opponent, which keeps the rating of an
/// entrant that never lost, or never won, finite.
const PRIOR_WINS: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Rating {
    pub value: f64,
    /// The 95% interval.
    pub low: f64,
    pub high: f64,
}

/// An entrant's results against one opponent.
struct Record {
    /// Its place among the rated.
    opponent: usize,
    won: f64,
    lost: f64,
}

/// `None` for an entrant with no result against another.
pub(crate) fn fit(spec: &TournamentSpec, cross: &Cross) -> Vec<Option<Rating>> {
    let results_of = |entrant: usize| {
        let others = cross.row(entrant).filter(move |&(other, _)| other != entrant);
        let all = others.map(move |(other, cell)| {
            (other, f64::from(cell.points), f64::from(cross.cell(other, entrant).points))
        });
        all.filter(|(_, won, lost)| won + lost > 0.0)
    };
    let mut rated = spec.in_fixed_order();
    rated.retain(|&entrant| results_of(entrant).next().is_some());
    let mut places = vec![0; spec.entrants.len()];
    for (place, &entrant) in rated.iter().enumerate() {
        places[entrant] = place;
    }
    let records_of = |&entrant: &usize| {
        let record = |(other, won, lost)| Record { opponent: places[other], won, lost };
        let mut records: Vec<_> = results_of(entrant).map(record).collect();
        records.sort_by_key(|record| record.opponent);
        records
    };
    let records: Vec<Vec<Record>> = rated.iter().map(records_of).collect();

    let strengths =
        if spec.is_version_1() { rescaled_strengths(&records) } else { best_strengths(&records) };
    let variances = variance::about_the_mean(&information(&records, &strengths));
    let middle = mean_log(&strengths);
    let mut ratings = vec![None; spec.entrants.len()];
    for ((&entrant, strength), variance) in rated.iter().zip(strengths).zip(variances) {
        let value = AVERAGE + ELO_PER_LOG * (strength.ln() - middle);
        let margin = 1.96 * ELO_PER_LOG * variance.sqrt();
        let [value, low, high] =
            [value, value - margin, value + margin].map(|elo| (elo * 10.0).round() / 10.0);
        ratings[entrant] = Some(Rating { value, low, high });
    }
    ratings
}

/// The likeliest strengths, of which there is only one set.
fn best_strengths(records: &[Vec<Record>]) -> Vec<f64> {
    // Only the prior fixes the scale, so sweeps alone would creep towards it. This is Newton's step.
    let excess = |strengths: &[f64]| {
        let slope: f64 = strengths.iter().map(|own| (own - 1.0) / (own + 1.0)).sum();
        let curve: f64 = strengths.iter().map(|&own| 2.0 * game_variance(own, 1.0)).sum();
        (slope / curve).clamp(-1.0, 1.0)
    };
    iterate(records, 2000, 1e-9, excess)
}

/// Version 1 pulls the mean to the middle after each sweep, against the prior. Where that settles
/// depends on the order of the entrants.
fn rescaled_strengths(records: &[Vec<Record>]) -> Vec<f64> {
    iterate(records, 200, 1e-6, mean_log)
}

/// The fixed-point iteration of Newman (2023), which needs far fewer sweeps than Zermelo's.
/// `excess` gives the logarithm by which all strengths are too high after a sweep.
fn iterate(
    records: &[Vec<Record>],
    most_sweeps: usize,
    tolerance: f64,
    excess: impl Fn(&[f64]) -> f64,
) -> Vec<f64> {
    let mut strengths = vec![1.0_f64; records.len()];
    for _ in 0..most_sweeps {
        let before = strengths.clone();
        for (entrant, records) in records.iter().enumerate() {
            let own = strengths[entrant];
            let prior = PRIOR_WINS / (own + 1.0);
            let (mut up, mut down) = (prior, prior);
            for record in records {
                let theirs = strengths[record.opponent];
                up += record.won * theirs / (own + theirs);
                down += record.lost / (own + theirs);
            }
            strengths[entrant] = up / down;
        }
        let scale = excess(&strengths).exp();
        for strength in &mut strengths {
            *strength /= scale;
        }
        if strengths.iter().zip(before).all(|(now, before)| (now / before - 1.0).abs() < tolerance)
        {
            break;
        }
    }
    strengths
}

fn mean_log(strengths: &[f64]) -> f64 {
    strengths.iter().map(|strength| strength.ln()).sum::<f64>() / strengths.len() as f64
}

/// Of one game's result between two strengths.
fn game_variance(own: f64, other: f64) -> f64 {
    own * other / (own + other).powi(2)
}

/// How sharply the results fix each difference of two ratings: the Fisher information.
fn information(records: &[Vec<Record>], strengths: &[f64]) -> Vec<Information> {
    let of_entrant = |(records, &own): (&Vec<Record>, &f64)| {
        let link = |&Record { opponent, won, lost }: &Record| {
            (opponent, (won + lost) * game_variance(own, strengths[opponent]))
        };
        Information {
            prior: 2.0 * PRIOR_WINS * game_variance(own, 1.0),
            links: records.iter().map(link).collect(),
        }
    };
    records.iter().zip(strengths).map(of_entrant).collect()
}
