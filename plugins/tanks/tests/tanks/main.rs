//! The bundled tanks, played under the real rules.

mod behaviour;
mod measure;
mod rule_files;

use agon_sdk::testing::Trial;
use agon_tanks_agents::{Champion, Strategist, Wingman};
use measure::{ROBOCODE_SHARES, SAMPLES, melee_wins, sample, share};

#[test]
fn the_samples_share_the_score_as_in_robocode() {
    for (first, second, expected) in ROBOCODE_SHARES {
        let found = share(sample(first), sample(second), 400, 1);
        assert!((found - expected).abs() <= 4.0, "{first} against {second}: {found:.1}");
    }
}

#[test]
fn strategist_wins_more_of_its_melees_than_any_sample() {
    let (wins, rival, rival_wins) = melee_wins(Trial::seat::<Strategist>, 12, 1);
    assert!(wins > rival_wins, "{wins}% against {rival_wins}% for {rival}");
    let (wins, _, rival_wins) = melee_wins(sample("sitting-duck"), 12, 1);
    assert!(wins < rival_wins, "the measure flatters the first seat");
}

#[test]
fn champion_takes_four_fifths_of_the_score_from_every_sample() {
    for (name, opponent) in SAMPLES {
        let found = share(Trial::seat::<Champion>, opponent, 3, 1);
        assert!(found >= 80.0, "{found:.1}% against {name}");
    }
}

#[test]
fn a_droid_wingman_scores_only_with_a_teammate_to_see_for_it() {
    let droid = [("tank", "droid")];
    let score_with = |leader: &[(&str, &str)]| {
        let team =
            Trial::new().set("rounds", 1).set("turn-limit", 300).seat_with::<Wingman>(leader);
        let played = sample("sitting-duck")(team.teammate_with::<Wingman>(&droid)).play();
        assert_eq!(played.warnings, []);
        played.scores[1]
    };
    assert!(score_with(&[]) > 20.0);
    assert_eq!(score_with(&droid), 0.0);
}
