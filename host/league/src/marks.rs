//! Marks and prizes: by the scheme, and then as the organiser has changed them.

use std::collections::{BTreeMap, BTreeSet};

use agon_base::text;

use crate::scheme::marks;
use crate::{Award, Change, Late, Part, Recipient, Standing, Status, TournamentSpec};

/// Whether it can have marks at all.
pub(crate) fn is_eligible(spec: &TournamentSpec, standing: &Standing) -> bool {
    standing.status != Status::Disqualified
        && spec.entrants[standing.entrant].part == Part::Contender
}

pub(crate) fn can_take_a_prize(spec: &TournamentSpec, standing: &Standing) -> bool {
    let never_played = standing.faults > 0 && standing.sound_matches == 0;
    is_eligible(spec, standing) && (spec.is_version_1() || !never_played)
}

/// The house counts in the field, and the disqualified do not.
pub(crate) fn field_size(standings: &[Standing]) -> usize {
    standings.iter().filter(|standing| standing.status != Status::Disqualified).count()
}

/// Awards them within one role's finished standings.
pub(crate) fn award(spec: &TournamentSpec, standings: &mut [Standing]) {
    let (config, field) = (&spec.config, field_size(standings));
    let hopefuls = standings.iter().filter(|standing| can_take_a_prize(spec, standing));
    let ranks: Vec<usize> = hopefuls.map(|standing| standing.rank).collect();
    let late = spec.students.iter().filter(|student| student.late && config.late == Late::Penalise);
    let late: BTreeSet<&String> = late.flat_map(|student| &student.entrants).collect();
    let changes = Overrides::of(spec);
    for standing in standings {
        if is_eligible(spec, standing) {
            let ahead = ranks.partition_point(|&other| other < standing.rank);
            standing.prize = ahead < config.prizes && can_take_a_prize(spec, standing);
            let is_late = late.contains(&spec.entrants[standing.entrant].seat.label);
            follow_scheme(spec, standing, field, is_late);
            changes.keep(standing);
        } else if standing.status == Status::Disqualified && config.has_marks() {
            standing.why_marks = "A disqualified entrant gets no marks.".to_owned();
        }
        if let Some((marks, why)) = changes.by_hand.get(&Recipient::Entrant(standing.entrant)) {
            (standing.marks, standing.why_marks) = (*marks, why.clone());
        }
    }
}

fn follow_scheme(spec: &TournamentSpec, standing: &mut Standing, field: usize, is_late: bool) {
    let config = &spec.config;
    if !config.has_marks() {
        return;
    }
    let (rank, score) = (standing.rank, standing.score);
    let earned = config
        .marks
        .iter()
        .filter(|rule| rule.covers_rank(rank, field) && rule.covers_score(score));
    let best = earned.max_by_key(|rule| rule.points);
    let mut why = format!("Rank {rank} of {field}");
    if config.marks.iter().any(|rule| rule.min_score.is_some()) {
        why += &format!(", with a score of {},", text::score(score));
    }
    why +=
        &best.map_or(" earns no marks.".to_owned(), |rule| format!(" earns {}.", rule.describe()));
    standing.marks = best.map_or(0, |rule| rule.points);
    if standing.first_loser {
        standing.marks = standing.marks.saturating_add(config.first_loser);
        why += &format!(" The first loser gets {} more.", marks(config.first_loser));
    }
    if is_late {
        standing.marks = standing.marks.saturating_sub(config.late_penalty);
        why += &format!(" Late work loses {}.", marks(config.late_penalty));
    }
    standing.why_marks = why;
}

/// What the amendments so far put in the place of the scheme.
#[derive(Default)]
pub(crate) struct Overrides {
    /// Each with its explanation.
    pub by_hand: BTreeMap<Recipient, (u32, String)>,
    /// What entrants had before a late entry that was to leave it alone.
    kept: BTreeMap<usize, Award>,
    /// Someone has been disqualified or reinstated since, by which the others may gain.
    may_rise: bool,
}

impl Overrides {
    pub fn of(spec: &TournamentSpec) -> Self {
        let (mut overrides, mut field) = (Self::default(), spec.first_field());
        for amendment in &spec.amendments {
            match &amendment.change {
                Change::Entry { added, replaced, keeps_marks } => {
                    overrides.kept.clear();
                    overrides.may_rise = false;
                    if *keeps_marks {
                        overrides
                            .kept
                            .extend((0..field).map(|entrant| (entrant, Award::default())));
                        for (recipient, award) in amendment.before.iter().flatten() {
                            if let Recipient::Entrant(entrant) = recipient {
                                overrides.kept.insert(*entrant, *award);
                            }
                        }
                    }
                    for &entrant in replaced {
                        overrides.kept.remove(&entrant);
                        overrides.by_hand.remove(&Recipient::Entrant(entrant));
                    }
                    field += added.len();
                }
                Change::Scheme(_) | Change::MoreRuns(_) => overrides.kept.clear(),
                Change::Disqualification(entrants) => {
                    overrides.may_rise = true;
                    for &entrant in entrants {
                        overrides.by_hand.remove(&Recipient::Entrant(entrant));
                    }
                }
                Change::Reinstatement(_) => overrides.may_rise = true,
                Change::Mark { recipient, marks: Some(marks) } => {
                    let why = format!("Set by hand: {}", amendment.reason);
                    overrides.by_hand.insert(recipient.clone(), (*marks, why));
                }
                Change::Mark { recipient, marks: None } => {
                    overrides.by_hand.remove(recipient);
                    if let Recipient::Entrant(entrant) = recipient {
                        overrides.kept.remove(entrant);
                    }
                }
            }
        }
        overrides
    }

    fn keep(&self, standing: &mut Standing) {
        let Some(&Award { mut marks, mut prize }) = self.kept.get(&standing.entrant) else {
            return;
        };
        if self.may_rise {
            (marks, prize) = (marks.max(standing.marks), prize || standing.prize);
        }
        if marks != standing.marks {
            standing.why_marks = "The mark is kept as it was before a late entry.".to_owned();
        }
        (standing.marks, standing.prize) = (marks, prize);
    }
}
