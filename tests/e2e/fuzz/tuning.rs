//! The ranges that people type for a tuning, and its journal.

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::Settings;
use agon_engine::roster::Roster;
use agon_games::{Field, Seed};
use agon_workbench::Panel;
use agon_workbench::tune::{Dimension, Range, Tuning, TuningPlan};

use super::fuzz;
use super::mutator::Mutator;
use crate::support::Home;

#[test]
fn ranges() {
    let fields = [
        Field::number("rate", 0.0, -1e9..=1e9, ""),
        Field::integer("count", 0, i64::MIN..=i64::MAX, ""),
        Field::text("motto", "1", ""),
    ];
    let make = |mutator: &mut Mutator| {
        let sample = *mutator.pick(&["0 .. 10", "-0.5 ..= 2.5", "1, 2, 3"]);
        (mutator.pick(&fields).clone(), mutator.text(sample))
    };
    fuzz("ranges", 3000, make, |(field, typed)| {
        let dimension = Dimension::read(field, typed).map_err(|why| why.to_string())?;
        let ends = match &dimension.range {
            Range::Numbers { low, high, .. } => [low, high].map(f64::to_string),
            Range::Listed { values } => [0, values.len() - 1].map(|index| values[index].clone()),
        };
        assert!(ends.iter().all(|end| field.normalize(end).is_ok()));
        assert_eq!(ends.map(|end| dimension.position_of(&end)), [Some(0.0), Some(1.0)]);
        Ok(())
    });
}

/// A refusal here is a trial that is played again.
#[test]
fn journals() {
    let home = Home::new();
    let (engine, rules) = (home.engine(), &catalog().latest("dilemma").unwrap());
    let roster = Roster::bundled(&engine).unwrap();
    let [agent, opponent] =
        ["coalition", "joss"].map(|name| roster.entrant("dilemma", name).unwrap());
    let settings = Settings::new(rules, [("games", "1")]).unwrap();
    let panel = Panel::new(&roster, settings, &agent, vec![opponent]).unwrap();
    let plan = TuningPlan { budget: 1, most_confirming_seeds: 1, ..TuningPlan::default() };
    let mut tuning = Tuning::new(agent, panel, plan).unwrap();
    tuning.seed = Some(Seed(1));
    let run = || tuning.run(&engine, &Cancel::never(), &mut |_| {});
    let unbroken = run().unwrap().state;

    let path = std::fs::read_dir(home.path("tunings")).unwrap().next().unwrap().unwrap().path();
    let sound = std::fs::read_to_string(&path).unwrap();
    let make = |mutator: &mut Mutator| {
        // Mutations nearly always spoil a trial, so some are kept to what follows the last.
        let mutated = mutator.text(&sound);
        if mutator.random.chance(0.2) { sound.clone() + &mutated } else { mutated }
    };
    fuzz("journals", 60, make, |text| {
        std::fs::write(&path, text).unwrap();
        let resumed = run().map_err(|why| why.to_string())?;
        assert_eq!(resumed.state, unbroken);
        let is_whole = resumed.recalled_matches == unbroken.matches;
        if is_whole { Ok(()) } else { Err("some were played again".to_owned()) }
    });
}
