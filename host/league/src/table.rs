//! Standings and the cross-table. They depend on which matches are finished, never on the order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use agon_base::text;
use agon_referee::Rules;

use crate::cross::Cross;
use crate::identical::Identical;
use crate::ranking::{self, Criterion};
use crate::schedule::{self, EntrantProgress};
use crate::tally::{Tally, tally};
use crate::{
    Attempts, Change, Fixture, Format, Incident, MatchResult, Part, Stage, Standing, Status,
    TournamentSpec, attempts, marks,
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
    /// Those that an attempt at a file or the network put out of a league, which can be undone.
    pub caught: Vec<usize>,
    /// Those that played no more, by the rule on faults.
    pub(crate) out_by_faults: Vec<usize>,
    /// The lowest and the highest mean of one ranked entrant against another.
    pub range_of_means: Option<(f64, f64)>,
    pub(crate) trials: Vec<Vec<f64>>,
    cross: Cross,
    identical: Identical,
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
        let mut out_by_faults: Vec<usize> = spec.ranked().collect();
        out_by_faults.retain(|&entrant| draw.progress[entrant].disqualified.is_some());
        let caught = put_out_for_attempts(&spec, &draw.played, &mut draw.progress);
        for &entrant in &struck {
            draw.progress[entrant]
                .disqualified
                .get_or_insert("the organiser's decision".to_owned());
        }
        let identical = Identical::find(&spec);
        let Tally { mut standings, cross, trials } =
            tally(&rules.info, &spec, &draw.played, &draw.progress, &identical);
        let is_in = |entrant: usize| draw.progress[entrant].disqualified.is_none();
        let mut first_losers = draw.first_losers.iter().copied();
        if let Some(entrant) = first_losers.find(|&entrant| is_in(entrant) || spec.is_version_1()) {
            standings[entrant].first_loser = true;
        }
        let mut table = Self {
            planned: draw.planned(),
            incidents: incidents(&spec, &draw.played),
            range_of_means: range_of_means(&spec, &cross),
            results: draw.played,
            standings: Vec::new(),
            stages: draw.stages,
            spec,
            rules,
            struck,
            caught,
            out_by_faults,
            trials,
            cross,
            identical,
        };
        table.add_notes(&mut standings, &draw.progress);
        for role in table.rules.info.roles {
            let mut ranked = table.rank(role, &mut standings, &draw.progress);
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
        self.cross.cell(entrant, opponent).mean()
    }

    /// The standings of each role that has any.
    pub fn by_role(&self) -> impl Iterator<Item = &[Standing]> {
        self.standings.chunk_by(|a, b| self.spec.role_of(a.entrant) == self.spec.role_of(b.entrant))
    }

    pub fn has_marks(&self) -> bool {
        self.spec.config.has_marks() || !marks::Overrides::of(&self.spec).by_hand.is_empty()
    }

    pub fn scheme_in_words(&self) -> Vec<String> {
        self.spec.config.scheme_in_words()
    }

    pub fn ranked_by(&self) -> Criterion {
        self.spec.config.format.ranked_by()
    }

    /// Each set of entrants that are one agent, handed in under several files.
    pub fn identical_entries(&self) -> Vec<&[usize]> {
        self.identical.copies(&self.spec)
    }

    /// "a, b and c", cut short if there are many.
    pub(crate) fn names(&self, entrants: &[usize]) -> String {
        const MOST_NAMES: usize = 20;

        let shown = entrants.iter().take(MOST_NAMES);
        let mut names: Vec<String> = shown.map(|&entrant| self.label(entrant).to_owned()).collect();
        if entrants.len() > MOST_NAMES {
            names.push(format!("{} more", entrants.len() - MOST_NAMES));
        }
        match names.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }

    /// Everything to be said beside a standing's figures.
    pub fn remarks(&self, standing: &Standing) -> String {
        let is_house = self.spec.entrants[standing.entrant].part == Part::House;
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

    fn add_notes(&self, standings: &mut [Standing], progress: &[EntrantProgress]) {
        for (standing, own_progress) in standings.iter_mut().zip(progress) {
            if let Some(why) = &own_progress.disqualified {
                standing.status = Status::Disqualified;
                standing.note = format!("disqualified: {why}");
            } else if let Some((stage, place)) = own_progress.exit {
                let title = self.stages.get(stage).map_or("", |stage| &stage.title);
                standing.note = if place == 0 { "winner".to_owned() } else { title.to_lowercase() };
            }
        }
        for set in self.identical_entries() {
            let others = text::count(set.len() as u64 - 1, "other entrant");
            for &entrant in set {
                let note = &mut standings[entrant].note;
                *note +=
                    &format!("{}identical to {others}", if note.is_empty() { "" } else { ", " });
            }
        }
    }

    fn rank(
        &self,
        role: &str,
        standings: &mut [Standing],
        progress: &[EntrantProgress],
    ) -> Vec<Standing> {
        use Criterion::{HeadToHead, Opponents, Points, Score, Seeding, Stage, Wins};

        let (spec, config) = (&self.spec, &self.spec.config);
        let mut of_role = spec.in_fixed_order();
        of_role.retain(|&entrant| spec.is_ranked(entrant) && spec.role_of(entrant) == role);
        let (out, sound): (Vec<_>, Vec<_>) =
            of_role.into_iter().partition(|&entrant| progress[entrant].disqualified.is_some());
        // Identical entries may sit at different tables of a melee, and then share what they earn.
        let pool = |entrants: &[usize], mut values: Vec<f64>| {
            if config.format.is_league() {
                self.identical.pool(entrants, &mut values);
            }
            values
        };
        let scores = pool(&sound, sound.iter().map(|&entrant| standings[entrant].score).collect());
        for (&entrant, score) in sound.iter().zip(scores) {
            standings[entrant].score = score;
        }

        let usual = match config.format {
            Format::RoundRobin | Format::Gauntlet => &[HeadToHead, Wins][..],
            Format::Swiss => &[Opponents, HeadToHead, Score],
            _ => &[],
        };
        let criteria =
            [&[self.ranked_by()], config.tie_breaks.as_deref().unwrap_or(usual)].concat();
        let value = |criterion, entrant: usize, level: &BTreeSet<usize>| match criterion {
            Stage => progress[entrant]
                .exit
                .map_or(f64::from(u32::MAX), |(stage, place)| stage as f64 * 1e4 - place as f64),
            Points => progress[entrant].points,
            Score if standings[entrant].matches == 0 => f32::MIN.into(),
            Score => standings[entrant].score,
            Opponents => progress[entrant].opponents,
            HeadToHead => {
                let met = self.cross.row(entrant).filter(|(other, _)| level.contains(other));
                let lead = met.map(|(other, own)| {
                    f64::from(own.points) - f64::from(self.cross.cell(other, entrant).points)
                });
                (lead.sum::<f64>() * 1e3).round()
            }
            Wins => standings[entrant].wins.into(),
            Seeding => 0.0,
        };
        let values = |criterion, level: &[usize]| {
            let members = level.iter().copied().collect();
            pool(level, level.iter().map(|&entrant| value(criterion, entrant, &members)).collect())
        };
        let places = ranking::order(&sound, &criteria, &values).into_iter();
        let places = places.map(|place| (place.entrant, place.rank, place.tie_break));
        let all = places.chain(out.into_iter().map(|entrant| (entrant, sound.len() + 1, None)));
        let placed = |(entrant, rank, tie_break): (usize, _, _)| Standing {
            rank,
            tie_break,
            ..standings[entrant].clone()
        };
        all.map(placed).collect()
    }
}

/// A bracket does this as it goes, since it decides who plays on.
fn put_out_for_attempts(
    spec: &TournamentSpec,
    results: &[Arc<MatchResult>],
    progress: &mut [EntrantProgress],
) -> Vec<usize> {
    if spec.config.attempts == Attempts::List || !spec.config.format.is_league() {
        return Vec::new();
    }
    let mut pardoned = BTreeSet::<usize>::new();
    for change in spec.changes() {
        match change {
            Change::Reinstatement(entrants) => pardoned.extend(entrants),
            Change::Entry { replaced, .. } => {
                pardoned.retain(|entrant| !replaced.contains(entrant))
            }
            _ => {}
        }
    }
    let mut caught = Vec::new();
    for result in results {
        for (entrant, seat) in result.seats().filter(|(entrant, _)| !pardoned.contains(entrant)) {
            if progress[entrant].disqualified.is_none()
                && let Some(why) = attempts::offence(seat, result.fixture.number)
            {
                progress[entrant].disqualified = Some(why);
                caught.push(entrant);
            }
        }
    }
    caught
}

fn range_of_means(spec: &TournamentSpec, cross: &Cross) -> Option<(f64, f64)> {
    let cells = spec.ranked().flat_map(|entrant| cross.row(entrant));
    let means =
        cells.filter(|&(other, _)| spec.is_ranked(other)).filter_map(|(_, cell)| cell.mean());
    means.map(|mean| (mean, mean)).reduce(|(low, high), (mean, _)| (low.min(mean), high.max(mean)))
}

fn incidents(spec: &TournamentSpec, results: &[Arc<MatchResult>]) -> Vec<Incident> {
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
    let mut incidents: Vec<Incident> = found.into_values().collect();
    if !spec.is_version_1() {
        incidents.sort_by_key(|incident| &spec.entrants[incident.entrant].seat.label);
    }
    incidents
}
