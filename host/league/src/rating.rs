//! Bradley-Terry ratings on the Elo scale, fitted to all results at once.

use crate::cross::Cross;

const AVERAGE: f64 = 1500.0;
const ELO_PER_LOG: f64 = 400.0 / std::f64::consts::LN_10;
/// Everyone has also drawn two games with an average opponent, which keeps the rating of an
/// entrant that never lost, or never won, finite.
const PRIOR_WINS: f64 = 1.0;
const MOST_SWEEPS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Rating {
    pub value: f64,
    /// The 95% interval.
    pub low: f64,
    pub high: f64,
}

/// `None` for an entrant with no result against another.
pub(crate) fn fit(cross: &Cross) -> Vec<Option<Rating>> {
    let record = |entrant: usize| -> Vec<(usize, f64, f64)> {
        let points = |one, other| f64::from(cross.cell(one, other).points);
        let others = (0..cross.size).filter(|&other| other != entrant);
        let all = others.map(|other| (other, points(entrant, other), points(other, entrant)));
        all.filter(|(_, won, lost)| won + lost > 0.0).collect()
    };
    let records: Vec<_> = (0..cross.size).map(record).collect();
    let rated = || (0..cross.size).filter(|&entrant| !records[entrant].is_empty());

    // The fixed-point iteration of Newman (2023), which needs far fewer sweeps than Zermelo's.
    let mut strengths = vec![1.0_f64; cross.size];
    for _ in 0..MOST_SWEEPS {
        let before = strengths.clone();
        for entrant in rated() {
            let own = strengths[entrant];
            let prior = PRIOR_WINS / (own + 1.0);
            let (mut up, mut down) = (prior, prior);
            for &(other, won, lost) in &records[entrant] {
                up += won * strengths[other] / (own + strengths[other]);
                down += lost / (own + strengths[other]);
            }
            strengths[entrant] = up / down;
        }
        let mean_log = rated().map(|it| strengths[it].ln()).sum::<f64>() / rated().count() as f64;
        rated().for_each(|entrant| strengths[entrant] /= mean_log.exp());
        if rated().all(|entrant| (strengths[entrant] / before[entrant] - 1.0).abs() < 1e-6) {
            break;
        }
    }

    // How sharply the results fix each difference of two ratings: the Fisher information.
    let rated: Vec<usize> = rated().collect();
    let variance = |own: f64, other: f64| own * other / (own + other).powi(2);
    let row = |&entrant: &usize| {
        let own = strengths[entrant];
        let mut row = vec![0.0; cross.size];
        row[entrant] = 2.0 * PRIOR_WINS * variance(own, 1.0);
        for &(other, won, lost) in &records[entrant] {
            row[other] = -(won + lost) * variance(own, strengths[other]);
            row[entrant] -= row[other];
        }
        rated.iter().map(|&other| row[other]).collect()
    };
    let variances = variances_about_the_mean(rated.iter().map(row).collect());

    let mut ratings = vec![None; cross.size];
    for (&entrant, variance) in rated.iter().zip(variances) {
        let value = AVERAGE + ELO_PER_LOG * strengths[entrant].ln();
        let margin = 1.96 * ELO_PER_LOG * variance.sqrt();
        let [value, low, high] =
            [value, value - margin, value + margin].map(|it| (it * 10.0).round() / 10.0);
        ratings[entrant] = Some(Rating { value, low, high });
    }
    ratings
}

/// The variance of each rating less the mean of all. It counts the doubt about the opponents'
/// ratings too, which in a bracket is most of it.
///
/// With the information factored as L Lᵀ, the variance of the sum cᵀθ is |L⁻¹c|².
fn variances_about_the_mean(information: Vec<Vec<f64>>) -> Vec<f64> {
    let mut lower: Vec<Vec<f64>> = Vec::new();
    for row in information {
        let mut factored = solve(&lower, &row);
        factored.push((row[lower.len()] - dot(&factored, &factored)).sqrt());
        lower.push(factored);
    }
    let variance = |entrant: usize| {
        let mut weights = vec![-1.0 / lower.len() as f64; lower.len()];
        weights[entrant] += 1.0;
        let solved = solve(&lower, &weights);
        dot(&solved, &solved)
    };
    (0..lower.len()).map(variance).collect()
}

/// Solves L x = b for a lower triangle.
fn solve(lower: &[Vec<f64>], sums: &[f64]) -> Vec<f64> {
    let mut solved = Vec::with_capacity(lower.len() + 1);
    for (row, sum) in lower.iter().zip(sums) {
        solved.push((sum - dot(row, &solved)) / row[solved.len()]);
    }
    solved
}

pub(crate) fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}
