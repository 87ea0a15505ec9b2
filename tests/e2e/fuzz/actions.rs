//! Agents' answers and the settings, in every game.

use agon_builtin::catalog;
use agon_games::{Event, Kind, Seed};
use agon_referee::Rules;

use super::fuzz;
use super::mutator::Mutator;
use super::playing::{Playout, brisk_settings, spec_of};

fn any_seat_count(rules: &Rules, mutator: &mut Mutator) -> usize {
    let (fewest, most) = rules.info.seats.clone().into_inner();
    *mutator.pick(&[fewest, fewest, most.min(3), most])
}

/// A case is a turn with one mutated answer, in a match that goes on from case to case. It counts as
/// refused if that earns a warning.
#[test]
fn answers() {
    for rules in catalog().built_in() {
        let mut playout: Option<Playout> = None;
        let play_turn = |&seed: &Seed| {
            let mut mutator = Mutator::new(seed);
            playout.take_if(|playout| playout.game.is_over());
            let playout = playout.get_or_insert_with(|| {
                let agents = any_seat_count(rules, &mut mutator);
                let spec = spec_of(rules, brisk_settings(rules).iter().copied(), agents, seed);
                spec.and_then(|spec| Playout::start(&spec)).expect("the settings are sound")
            });
            playout.play_turn(|answer| {
                mutator.postcard(answer);
                answer.truncate(rules.info.longest_action);
            });
            let warning = playout.events.drain().find_map(|event| match event {
                Event::Warning { message, .. } => Some(message),
                Event::Mark { .. } => None,
            });
            // Sound turns in between carry the match into its later states.
            playout.play(2);
            warning.map_or(Ok(()), Err)
        };
        let name = format!("{} answers", rules.info.name);
        fuzz(&name, 4000, |mutator| Seed(mutator.random.bits().into()), play_turn);
    }
}

#[test]
fn settings() {
    let make = |mutator: &mut Mutator| {
        let rules = mutator.pick(catalog().built_in());
        let changes = (0..=mutator.random.below(4)).map(|_| {
            let is_rule = mutator.random.chance(0.8);
            let field = mutator.pick(if is_rule { &rules.info.settings } else { &rules.fields });
            let edge = mutator.random.below(2);
            let value = match &field.kind {
                _ if mutator.random.chance(0.3) => mutator.text(&field.default),
                Kind::Integer(range) => [range.start(), range.end()][edge].to_string(),
                Kind::Number(range) => [range.start(), range.end()][edge].to_string(),
                Kind::Choice(words) | Kind::File(words) if edge < words.len() => {
                    words[edge].clone()
                }
                Kind::Flag => (edge == 1).to_string(),
                _ => mutator.text(&field.default),
            };
            (field.key.as_str(), value)
        });
        let changes: Vec<_> = changes.collect();
        let seed = Seed(mutator.random.bits().into());
        (rules.info.name, changes, any_seat_count(rules, mutator), seed)
    };
    fuzz("settings", 1000, make, |(game, changes, agents, seed)| {
        let rules = &catalog().latest(game).expect("it is registered");
        let changes = changes.iter().map(|(key, value)| (*key, value.as_str()));
        Playout::start(&spec_of(rules, changes, *agents, *seed)?)?.play(40);
        Ok(())
    });
}
