//! What a tournament keeps of a match that has been played.

use std::io::ErrorKind;
use std::sync::Arc;

use agon_base::{Error, Result};
use agon_engine::replay_file;
use agon_league::{Fixture, MatchResult, TournamentSpec, is_attempt_at_a_file};
use agon_referee::{Cursor, Replay, Rules};

/// The replay keeps the rest.
const MOST_WARNINGS: usize = 8;

pub(crate) struct FinishedMatch {
    pub result: Arc<MatchResult>,
    /// Empty if the match was too long for one.
    pub replay_file: Vec<u8>,
}

impl FinishedMatch {
    pub fn new(
        rules: &Rules,
        spec: &TournamentSpec,
        fixture: Fixture,
        replay: &Replay,
    ) -> Result<Self> {
        let replay_file = file_to_keep(fixture.number, replay_file::encode(replay))?;
        Ok(Self { result: Arc::new(result_of(rules, spec, fixture, replay)?), replay_file })
    }
}

/// An entrant can make a match too long for a file, and that must not stop the tournament. Any
/// other failure is the machine's.
fn file_to_keep(number: u32, encoded: std::io::Result<Vec<u8>>) -> Result<Vec<u8>> {
    match encoded {
        Ok(file) => Ok(file),
        Err(why) if why.kind() == ErrorKind::FileTooLarge => {
            tracing::warn!(number, "no replay is kept: {why}");
            Ok(Vec::new())
        }
        Err(why) => Err(Error::Host(format!("the replay of match {number} cannot be made: {why}"))),
    }
}

pub(crate) fn result_of(
    rules: &Rules,
    spec: &TournamentSpec,
    fixture: Fixture,
    replay: &Replay,
) -> Result<MatchResult> {
    let mut outcome = replay.outcome.clone().by_side(&replay.spec);
    for seat in &mut outcome.seats {
        if seat.warnings.len() > MOST_WARNINGS && !spec.is_version_1() {
            // These may disqualify, so they cannot be crowded out.
            seat.warnings.sort_by_key(|warning| !is_attempt_at_a_file(&warning.message));
        }
        seat.warnings.truncate(MOST_WARNINGS);
    }
    let mut survival = Vec::new();
    if spec.config.first_loser > 0 {
        let mut cursor = Cursor::start(rules, replay)?;
        while cursor.advance(replay, &mut Default::default())? {}
        survival.extend((0..outcome.seats.len()).map_while(|seat| cursor.game().survival(seat)));
    }
    Ok(MatchResult { fixture, outcome, survival })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_match_that_is_too_long_goes_without_a_replay() {
        assert_eq!(file_to_keep(7, Err(ErrorKind::FileTooLarge.into())).unwrap(), b"");
        let failure = file_to_keep(7, Err(ErrorKind::OutOfMemory.into())).unwrap_err();
        assert!(matches!(&failure, Error::Host(why) if why.contains("match 7")), "{failure}");
    }
}
