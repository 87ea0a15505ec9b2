//! How much debug output the referee keeps.

use agon_builtin::catalog;
use agon_games::{Seed, wire};
use agon_referee::{
    Briefing, MatchSpec, Note, Recording, Report, Seat, SeatSpec, Stop, resolve_fields,
};

/// Gives, and logs a line each time.
struct Chatterbox;

impl Seat for Chatterbox {
    fn begin(&mut self, _: Briefing, _: &mut Report) -> Result<(), Stop> {
        Ok(())
    }

    fn post(&mut self, _: &[u8], _: bool) {}

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        report.action.push(0);
        report.log.push(b'\n');
        Ok(())
    }
}

#[test]
fn a_long_match_keeps_no_more_calls_than_can_be_read_back() {
    let (rules, rounds) = (&catalog().latest("dilemma").unwrap(), (Note::MOST / 2).to_string());
    let changes = [("games", "1"), ("rounds", &*rounds), ("spread", "0")];
    let spec = MatchSpec {
        game: rules.info.name.to_owned(),
        rules_version: rules.info.rules_version,
        package: None,
        seed: Seed(1),
        settings: resolve_fields("setting", &rules.fields, changes).unwrap(),
        seats: vec![SeatSpec { label: String::new(), agent: None }; 2],
        teams: Vec::new(),
    };
    let seats: Vec<Box<dyn Seat>> = vec![Box::new(Chatterbox), Box::new(Chatterbox)];
    let replay = agon_referee::play(rules, spec, seats, Recording::Debug, &mut |_| {}).unwrap();

    assert!(replay.outcome.seats[0].warnings[0].message.contains("more calls than a replay keeps"));
    assert!(Note::read_list(&wire::encode(&replay.notes)) == Ok(replay.notes));
}
