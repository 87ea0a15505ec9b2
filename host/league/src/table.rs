//! Standings and the cross-table. They depend on which matches are finished, never on the order.

use std::collections::BTreeMap;
use std::sync::Arc;

use agon_referee::Rules;

use crate::cross::Cross;
use crate::ranking::{self, Criterion};
use crate::schedule::{self, EntrantProgress};
use crate::{
    Fixture, Format, Incident, MatchResult, RankBy, Stage, Standing, Status, TournamentSpec, marks,
    rating,
};

/// What a list of tournaments shows, kept so that listing reads no matches.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Summary {
    pub name: String,
    pub game: String,
    pub played: usize,
    pub planned: usize,
    pub complete: bool,
    /// Whoever ranks first so far.
    pub leaders: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ResultsTable {
    pub spec: Arc<TournamentSpec>,
    /// The version that it began under.
    pub rules: Arc<Rules>,
    /// The most matches that the tournament can come to.
    pub planned: usize,
    /// In the schedule's order.
    pub results: Vec<Arc<MatchResult>>,
    /// By role, then best first.
    pub standings: Vec<Standing>,
    /// Empty for a league.
    pub stages: Vec<Stage>,
    /// By entrant, faults first.
    pub incidents: Vec<Incident>,
    /// The entrants that the organiser has disqualified.
    pub struck: Vec<usize>,
    cross: Cross,
}

impl ResultsTable {
    pub fn new(
        rules: Arc<Rules>,
        spec: Arc<TournamentSpec>,
        results: Vec<Arc<MatchResult>>,
        struck: Vec<usize>,
    ) -> Self {
        Self::with_pending(rules, spec, results, struck).0
    }

    /// The table, and the matches that can be played next.
    pub fn with_pending(
        rules: Arc<Rules>,
        spec: Arc<TournamentSpec>,
        mut results: Vec<Arc<MatchResult>>,
        struck: Vec<usize>,
    ) -> (Self, Vec<Fixture>) {
        results.sort_by_key(|result| result.fixture.number);
        let mut draw = schedule::draw(&rules.info, &spec, &results);
        for &entrant in &struck {
            draw.progress[entrant]
                .disqualified
                .get_or_insert("the organiser's decision".to_owned());
        }
        let mut table = Self {
            planned: draw.planned(),
            incidents: incidents(&draw.played),
            results: draw.played,
            standings: Vec::new(),
            stages: draw.stages,
            cross: Cross::new(spec.entrants.len()),
            spec,
            rules,
            struck,
        };
        let mut standings = table.tally(&draw.progress);
        draw.first_loser.into_iter().for_each(|entrant| standings[entrant].first_loser = true);
        for role in table.rules.info.roles {
            let mut ranked = table.rank(role, &standings, &draw.progress);
            if table.is_complete() {
                marks::award(&table.spec, &mut ranked);
            }
            table.standings.extend(ranked);
        }
        (table, draw.pending)
    }

    pub fn is_complete(&self) -> bool {
        self.results.len() >= self.planned
    }

    pub fn label(&self, entrant: usize) -> &str {
        &self.spec.entrants[entrant].seat.label
    }

    pub fn result(&self, number: u32) -> Option<&MatchResult> {
        let at = self.results.binary_search_by_key(&number, |result| result.fixture.number).ok()?;
        Some(&self.results[at])
    }

    /// An entrant's mean score against an opponent, if they have met.
    pub fn mean_against(&self, entrant: usize, opponent: usize) -> Option<f64> {
        let cell = self.cross.cell(entrant, opponent);
        (cell.meetings > 0).then(|| cell.score_sum / f64::from(cell.meetings))
    }

    /// The standings of each role that has any.
    pub fn by_role(&self) -> impl Iterator<Item = &[Standing]> {
        self.standings.chunk_by(|a, b| self.spec.role_of(a.entrant) == self.spec.role_of(b.entrant))
    }

    pub fn has_marks(&self) -> bool {
        !self.spec.config.marks.is_empty() || self.spec.config.first_loser > 0
    }

    /// Everything to be said beside a standing's figures.
    pub fn remarks(&self, standing: &Standing) -> String {
        let is_house = self.spec.entrants[standing.entrant].part == super::Part::House;
        let flags =
            [(standing.prize, "prize"), (standing.first_loser, "first loser"), (is_house, "house")];
        let mut remarks = vec![standing.note.clone()];
        remarks.extend(standing.tie_break.map(|it| format!("tie-break: {}", it.title())));
        remarks.extend(flags.iter().filter(|(holds, _)| *holds).map(|(_, it)| (*it).to_owned()));
        remarks.retain(|remark| !remark.is_empty());
        remarks.join(", ")
    }

    pub fn turns(&self) -> u64 {
        self.results.iter().map(|result| u64::from(result.outcome.turns)).sum()
    }

    /// Hashes every finished match's digest, in the schedule's order.
    pub fn digest(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for result in &self.results {
            hasher.update(&result.fixture.number.to_le_bytes());
            hasher.update(result.outcome.digest.as_bytes());
        }
        hasher.finalize().to_hex().to_string()
    }

    pub fn summary(&self) -> Summary {
        let leads = |it: &&Standing| it.rank == 1 && it.status != Status::Disqualified;
        let leaders = self.standings.iter().filter(|_| !self.results.is_empty()).filter(leads);
        Summary {
            name: self.spec.name.clone(),
            game: self.spec.game.clone(),
            played: self.results.len(),
            planned: self.planned,
            complete: self.is_complete(),
            leaders: leaders.map(|it| self.label(it.entrant).to_owned()).collect(),
        }
    }

    /// Fills the cross-table, and gives every entrant's figures by index.
    fn tally(&mut self, progress: &[EntrantProgress]) -> Vec<Standing> {
        let config = &self.spec.config;
        let mut standings: Vec<_> = (0..progress.len())
            .map(|entrant| Standing { entrant, ..Standing::default() })
            .collect();
        let by_run = config.format.is_league() && config.repeat > 1 && config.seats == 2;
        // For each entrant: the run or match, the sum of its scores there, and their count.
        let mut samples = vec![Vec::<(u32, f64, u32)>::new(); progress.len()];
        for result in &self.results {
            let Fixture { entrants, run, number, .. } = &result.fixture;
            for (entrant, _) in result.seats().filter(|(_, seat)| seat.fault.is_some()) {
                standings[entrant].faults += 1;
                standings[entrant].status = Status::Faulted;
            }
            // A melee stands without its disqualified entrant. A duel is struck for both.
            let is_struck = entrants.len() == 2
                && entrants.iter().any(|&entrant| progress[entrant].disqualified.is_some());
            let Some(run) = run.filter(|_| !is_struck) else { continue };
            let scores = counted_scores(result, config.rank_by);
            self.cross.add(result, &scores);
            // A match against oneself counts once, at its mean.
            let is_self_play = entrants[0] == entrants[1];
            for (at, &entrant) in entrants.iter().enumerate().skip(is_self_play.into()) {
                let score = if is_self_play { (scores[0] + scores[1]) / 2.0 } else { scores[at] };
                count_result(&mut standings[entrant], result, score);
                let key = if by_run { run } else { *number };
                match samples[entrant].last_mut().filter(|last| last.0 == key) {
                    Some(last) => *last = (key, last.1 + score, last.2 + 1),
                    None => samples[entrant].push((key, score, 1)),
                }
            }
        }
        for (standing, rating) in standings.iter_mut().zip(rating::fit(&self.cross)) {
            let own_progress = &progress[standing.entrant];
            let means = samples[standing.entrant].iter().map(|it| it.1 / f64::from(it.2));
            standing.score /= f64::from(standing.matches.max(1));
            standing.deviation = deviation(&means.collect::<Vec<_>>());
            standing.rating = rating;
            standing.points = (config.format == Format::Swiss).then_some(own_progress.points);
            if let Some(why) = &own_progress.disqualified {
                standing.status = Status::Disqualified;
                standing.note = format!("disqualified: {why}");
            } else if let Some((stage, place)) = own_progress.exit {
                let title = self.stages.get(stage).map_or("", |stage| &stage.title);
                standing.note = if place == 0 { "winner".to_owned() } else { title.to_lowercase() };
            }
        }
        standings
    }

    fn rank(
        &self,
        role: &str,
        standings: &[Standing],
        progress: &[EntrantProgress],
    ) -> Vec<Standing> {
        use Criterion::{HeadToHead, Opponents, Points, Score, Seeding, Stage, Wins};

        let config = &self.spec.config;
        let (first, usual) = match config.format {
            Format::RoundRobin | Format::Gauntlet => (Score, &[HeadToHead, Wins][..]),
            Format::Swiss => (Points, &[Opponents, HeadToHead, Score][..]),
            _ => (Stage, &[][..]),
        };
        let criteria = [&[first], config.tie_breaks.as_deref().unwrap_or(usual)].concat();
        let value = |criterion, entrant: usize, level: &[usize]| match criterion {
            Stage => progress[entrant]
                .exit
                .map_or(f64::from(u32::MAX), |(stage, place)| stage as f64 * 1e4 - place as f64),
            Points => progress[entrant].points,
            Score if standings[entrant].matches == 0 => f32::MIN.into(),
            Score => standings[entrant].score,
            Opponents => progress[entrant].opponents,
            HeadToHead => {
                let points = |one, other| f64::from(self.cross.cell(one, other).points);
                let lead = level.iter().map(|&it| points(entrant, it) - points(it, entrant));
                (lead.sum::<f64>() * 1e3).round()
            }
            Wins => standings[entrant].wins.into(),
            Seeding => 0.0,
        };
        let of_role = self.spec.ranked().filter(|&entrant| self.spec.role_of(entrant) == role);
        let (out, sound): (Vec<_>, Vec<_>) =
            of_role.partition(|&entrant| progress[entrant].disqualified.is_some());
        let places = ranking::order(&sound, &criteria, &value).into_iter();
        let places = places.map(|it| (it.entrant, it.rank, it.tie_break));
        let all = places.chain(out.into_iter().map(|entrant| (entrant, sound.len() + 1, None)));
        all.map(|(it, rank, tie_break)| Standing { rank, tie_break, ..standings[it].clone() })
            .collect()
    }
}

fn counted_scores(result: &MatchResult, rank_by: RankBy) -> Vec<f64> {
    let scores = result.seats().map(|(_, seat)| seat.score);
    let total: f64 = scores.clone().map(|score| score.max(0.0)).sum();
    let counted = |score: f64| match rank_by {
        RankBy::Score => score,
        RankBy::Share if total > 0.0 => score.max(0.0) / total,
        RankBy::Share => 0.0,
    };
    scores.map(counted).collect()
}

fn count_result(standing: &mut Standing, result: &MatchResult, score: f64) {
    let entrant = standing.entrant;
    let mut own = result.seats().filter(|(who, _)| *who == entrant).map(|(_, seat)| seat);
    let rank = own.clone().map(|seat| seat.rank).min();
    let best_other = result.seats().filter(|(who, _)| *who != entrant).map(|it| it.1.rank).min();
    standing.matches += 1;
    standing.score += score;
    match best_other {
        _ if own.any(|seat| seat.fault.is_some()) => standing.losses += 1,
        Some(_) if rank < best_other => standing.wins += 1,
        Some(_) if rank > best_other => standing.losses += 1,
        _ => standing.draws += 1,
    }
}

fn deviation(samples: &[f64]) -> Option<f64> {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (samples.len() > 1).then(|| (squares / (count - 1.0)).sqrt())
}

fn incidents(results: &[Arc<MatchResult>]) -> Vec<Incident> {
    /// An agent can make up any number of different warnings.
    const MOST_WARNINGS: u32 = 20;

    let (mut found, mut warnings) = (BTreeMap::new(), BTreeMap::<usize, u32>::new());
    for result in results {
        let first_match = result.fixture.number;
        for (entrant, seat) in result.seats() {
            let fault = seat.fault.iter().map(|fault| (Some(fault.kind), &fault.message));
            for (kind, message) in fault.chain(seat.warnings.iter().map(|it| (None, &it.message))) {
                let key = (entrant, kind.map_or(Err(message), |kind| Ok(kind as u8)));
                if kind.is_none() && !found.contains_key(&key) {
                    let distinct = warnings.entry(entrant).or_default();
                    *distinct += 1;
                    if *distinct > MOST_WARNINGS {
                        continue;
                    }
                }
                let new = || Incident {
                    entrant,
                    kind,
                    message: message.clone(),
                    first_match,
                    matches: 0,
                };
                found.entry(key).or_insert_with(new).matches += 1;
            }
        }
    }
    found.into_values().collect()
}
