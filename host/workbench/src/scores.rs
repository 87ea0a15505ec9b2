//! Two scores set side by side.

use agon_base::text;

/// Totals this close differ only by the order in which they were added.
const ROUNDING: f64 = 1e-12;
const MOST_DECIMALS: usize = 15;

/// How far `a` is ahead of `b`, which is 0 if only rounding parts them.
pub fn lead(a: f64, b: f64) -> f64 {
    if (a - b).abs() <= ROUNDING * a.abs() { 0.0 } else { a - b }
}

/// Both scores as usual, or with as many more decimals as it takes to tell them apart.
pub fn told_apart(scores: [f64; 2]) -> [String; 2] {
    let usual = scores.map(text::score);
    if usual[0] != usual[1] || lead(scores[0], scores[1]) == 0.0 {
        return usual;
    }
    let shown = usual[0].split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let mut finer = (shown + 1..=MOST_DECIMALS).map(|n| scores.map(|it| format!("{it:.n$}")));
    finer.find(|[a, b]| a != b).unwrap_or(usual)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_change_shows_however_small_it_is_and_rounding_does_not() {
        assert_eq!(told_apart([1.5, 2.0]), ["1.500", "2.000"]);
        assert_eq!(told_apart([1.04999, 1.05001]), ["1.04999", "1.05001"]);
        assert_eq!(told_apart([1200.1, 1200.3]), ["1200.1", "1200.3"]);
        assert_eq!(told_apart([0.1 + 0.2, 0.3]), ["0.300", "0.300"]);
    }
}
