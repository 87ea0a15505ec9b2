//! Bradley-Terry ratings on the Elo scale, fitted to all results at once.

use super::cross::Cross;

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
pub(super) fn fit(cross: &Cross) -> Vec<Option<Rating>> {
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

    let rate = |entrant: usize| {
        let own = strengths[entrant];
        let variance = |other: f64| own * other / (own + other).powi(2);
        let games = records[entrant].iter();
        let information =
            games.map(|&(other, won, lost)| (won + lost) * variance(strengths[other]));
        let information = information.sum::<f64>() + 2.0 * PRIOR_WINS * variance(1.0);
        let value = AVERAGE + ELO_PER_LOG * own.ln();
        let margin = 1.96 * ELO_PER_LOG / information.sqrt();
        let [value, low, high] =
            [value, value - margin, value + margin].map(|it| (it * 10.0).round() / 10.0);
        Rating { value, low, high }
    };
    (0..cross.size).map(|entrant| (!records[entrant].is_empty()).then(|| rate(entrant))).collect()
}
