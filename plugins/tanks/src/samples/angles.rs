//! Angles, rounded as they are on their way through Robocode's API.
//!
//! That API holds radians, and converts to degrees and back with a rounding each time. It matters,
//! since samples such as `track-fire` test an angle with `==`. A Java seat's `Angles` is the same.

use std::f64::consts::PI;

/// An observed angle, as `getHeading` or `getBearing` gives it.
pub fn told(degrees: f64) -> f64 {
    undo(degrees, f64::to_degrees, degrees.to_radians()) * 180.0 / PI
}

/// The angle that a robot's `turnRight(degrees)` comes to. A round number stays as it is.
pub fn ordered(degrees: f64) -> f64 {
    let radians = degrees.to_radians();
    undo(radians, f64::to_radians, radians.to_degrees())
}

/// Of the numbers beside an estimate that convert to the result, the roundest.
fn undo(result: f64, convert: fn(f64) -> f64, estimate: f64) -> f64 {
    let roundness = |number: f64| number.to_bits().trailing_zeros();
    let mut best = estimate;
    for other in [estimate.next_down(), estimate.next_up()] {
        if convert(other) == result
            && (convert(best) != result || roundness(other) > roundness(best))
        {
            best = other;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_reaches_the_rules_as_the_radians_that_robocode_would_have() {
        for step in -3600..=3600 {
            let degrees = f64::from(step) * 0.1 + 1e-7;
            assert_eq!(ordered(degrees).to_radians(), degrees.to_radians());
        }
    }

    #[test]
    fn whole_degrees_are_ordered_unchanged() {
        for degrees in (-10_000..=10_000).map(f64::from) {
            assert_eq!(ordered(degrees), degrees);
        }
    }
}
