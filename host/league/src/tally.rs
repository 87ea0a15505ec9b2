//! Adds up each entrant's figures from the finished matches.

use std::borrow::Cow;
use std::sync::Arc;

use agon_games::GameInfo;

use crate::cross::Cross;
use crate::identical::Identical;
use crate::schedule::EntrantProgress;
use crate::scoring::counted_scores;
use crate::{Fixture, Format, MatchResult, Standing, Status, TournamentSpec, rating};

pub(crate) struct Tally {
    /// By entrant, with no rank, note or marks yet.
    pub standings: Vec<Standing>,
    pub cross: Cross,
    /// Each entrant's mean score on each roll of the dice, which shows how much of it is luck.
    pub trials: Vec<Vec<f64>>,
}

/// The means of scores that come in batches.
#[derive(Clone, Default)]
struct Batches(Vec<Batch>);

#[derive(Clone)]
struct Batch {
    key: u32,
    sum: f64,
    count: u32,
}

impl Batches {
    fn add(&mut self, key: u32, score: f64) {
        match self.0.last_mut().filter(|last| last.key == key) {
            Some(last) => (last.sum, last.count) = (last.sum + score, last.count + 1),
            None => self.0.push(Batch { key, sum: score, count: 1 }),
        }
    }

    fn means(&self) -> Vec<f64> {
        self.0.iter().map(|batch| batch.sum / f64::from(batch.count)).collect()
    }
}

pub(crate) fn tally(
    info: &GameInfo,
    spec: &TournamentSpec,
    results: &[Arc<MatchResult>],
    progress: &[EntrantProgress],
    identical: &Identical,
) -> Tally {
    let (config, size) = (&spec.config, spec.entrants.len());
    let is_league_of_duels = config.format.is_league() && config.seats == 2;
    // A run in one seat only shares its seed with the next, which swaps the seats.
    let runs_on_a_seed = if config.both_seats || info.roles.len() > 1 { 1 } else { 2 };
    let first_field = if spec.is_dealt() { spec.first_field() } else { size };

    let mut standings: Vec<_> =
        (0..size).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
    let mut cross = Cross::new(size);
    let mut samples = vec![Batches::default(); size];
    let mut trials = samples.clone();
    for result in results {
        let Fixture { entrants, run, number, .. } = &result.fixture;
        for (entrant, _) in result.seats().filter(|(_, seat)| seat.fault.is_some()) {
            standings[entrant].faults += 1;
            standings[entrant].status = Status::Faulted;
        }
        // A melee stands without its disqualified entrant. A duel is struck for both.
        let is_struck = entrants.len() == 2
            && entrants.iter().any(|&entrant| progress[entrant].disqualified.is_some());
        let Some(run) = run.filter(|_| !is_struck) else { continue };
        let is_self_play = entrants[0] == entrants[1];
        let is_of_copies =
            is_league_of_duels && !is_self_play && identical.are_same(entrants[0], entrants[1]);
        let result = if is_of_copies { as_a_draw(result) } else { Cow::Borrowed(&**result) };
        let scores = counted_scores(spec, result.entrant_seats());
        cross.add(&result, &scores);
        // The others at a late entrant's tables have already played their share.
        let is_extra = entrants.iter().any(|&entrant| entrant >= first_field);
        // A match against oneself counts once, at its mean.
        for (at, &entrant) in entrants.iter().enumerate().skip(is_self_play.into()) {
            if is_extra && entrant < first_field {
                continue;
            }
            let score = if is_self_play { (scores[0] + scores[1]) / 2.0 } else { scores[at] };
            count_result(&mut standings[entrant], &result, score);
            let by_run = is_league_of_duels && config.repeat > 1;
            samples[entrant].add(if by_run { run } else { *number }, score);
            let trial = if is_league_of_duels { run / runs_on_a_seed } else { *number };
            trials[entrant].add(trial, score);
        }
    }
    for (standing, rating) in standings.iter_mut().zip(rating::fit(spec, &cross)) {
        standing.score /= f64::from(standing.matches.max(1));
        standing.deviation = deviation(&samples[standing.entrant].means());
        standing.rating = rating;
        standing.points =
            (config.format == Format::Swiss).then_some(progress[standing.entrant].points);
    }
    Tally { standings, cross, trials: trials.iter().map(Batches::means).collect() }
}

/// Only the luck of the seats separates identical entries.
fn as_a_draw(result: &MatchResult) -> Cow<'_, MatchResult> {
    let seats = result.entrant_seats();
    if seats.iter().any(|seat| seat.fault.is_some()) {
        return Cow::Borrowed(result);
    }
    let mut level = result.clone();
    for seat in &mut level.outcome.seats[..2] {
        (seat.score, seat.rank) = ((seats[0].score + seats[1].score) / 2.0, 1);
    }
    Cow::Owned(level)
}

fn count_result(standing: &mut Standing, result: &MatchResult, score: f64) {
    let entrant = standing.entrant;
    let mut own = result.seats().filter(|(who, _)| *who == entrant).map(|(_, seat)| seat);
    let rank = own.clone().map(|seat| seat.rank).min();
    let others = result.seats().filter(|(who, _)| *who != entrant);
    let best_other = others.map(|(_, seat)| seat.rank).min();
    let has_fault = own.any(|seat| seat.fault.is_some());
    standing.matches += 1;
    standing.sound_matches += u32::from(!has_fault);
    standing.score += score;
    match best_other {
        _ if has_fault => standing.losses += 1,
        Some(_) if rank < best_other => standing.wins += 1,
        Some(_) if rank > best_other => standing.losses += 1,
        _ => standing.draws += 1,
    }
}

/// The sample standard deviation.
pub(crate) fn deviation(samples: &[f64]) -> Option<f64> {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (samples.len() > 1).then(|| (squares / (count - 1.0)).sqrt())
}
