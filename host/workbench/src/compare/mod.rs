//! Is A better than B? Both play the same seeds from every seat, until a sequential test can tell.

mod evidence;
mod opponents;
pub mod simulation;

use std::ops::ControlFlow;
use std::sync::Arc;

use agon_base::pool::in_order;
use agon_base::{Cancel, Error, Result, text};
use agon_engine::roster::Roster;
use agon_engine::{Engine, Entrant, Match, Settings};
use agon_games::Seed;
use agon_referee::{Outcome, Recording, SeatOutcome};

use crate::panel::{DUEL, Panel, can_meet, role_of};
use crate::scores::lead;
pub use evidence::{Evidence, USUAL_MOST_SEEDS, Verdict};
pub(crate) use opponents::name_all;
pub use opponents::{Loss, MOST_LOSSES, OpponentRow, Record};

/// A comparison that is ready to run.
#[derive(Clone, Debug)]
pub struct Comparison {
    agents: [Entrant; 2],
    /// Head to head, it holds B alone.
    panel: Panel,
    head_to_head: bool,
    pub seed: Seed,
    pub most_seeds: u32,
}

/// Where a comparison stands.
#[derive(Clone, Debug)]
pub struct ComparisonState {
    pub names: [String; 2],
    /// Empty when they play head to head.
    pub opponents: Vec<String>,
    /// One for each opponent. Head to head, the first is B.
    pub rows: Vec<OpponentRow>,
    pub evidence: Evidence,
    pub matches: u64,
    pub faults: [u32; 2],
    pub first_fault: Option<String>,
    /// They are one build with the same parameters, so nothing needed playing.
    pub same_build: bool,
    totals: [f64; 2],
    /// How many scores each total holds.
    scores: u64,
}

/// One seating on one seed.
struct Pair {
    /// How A and B each fared.
    outcomes: [SeatOutcome; 2],
    /// A's match, and B's unless they met each other.
    matches: Vec<Outcome>,
    /// A's match, to play again.
    prepared: Match,
}

impl Comparison {
    /// With no opponents the two meet each other. In a melee, or where their role cannot meet
    /// itself, they face the usual bundled opponents instead.
    pub fn new(
        roster: &Roster,
        settings: Settings,
        agents: [Entrant; 2],
        opponents: Vec<Entrant>,
        seats: usize,
        seed: Seed,
    ) -> Result<Self> {
        let role = role_of(&agents[0]);
        let is_duel = seats == DUEL && settings.rules.fewest_to_compare() == DUEL;
        if opponents.is_empty() && is_duel && can_meet(&settings.rules, role, role) {
            return Self::at_one_table(roster, settings, agents, Vec::new(), seed);
        }
        let agents = comparable(agents)?;
        let panel = Panel::or_usual(roster, settings, &agents[0], opponents, seats)?;
        Ok(Self { agents, panel, head_to_head: false, seed, most_seeds: USUAL_MOST_SEEDS })
    }

    /// The two meet each other, in a match that also seats all the `others`.
    pub fn at_one_table(
        roster: &Roster,
        settings: Settings,
        agents: [Entrant; 2],
        mut others: Vec<Entrant>,
        seed: Seed,
    ) -> Result<Self> {
        let agents = comparable(agents)?;
        others.insert(0, agents[1].clone());
        let seats = others.len() + 1;
        let panel = Panel::with_seats(roster, settings, &agents[0], others, seats)?;
        Ok(Self { agents, panel, head_to_head: true, seed, most_seeds: USUAL_MOST_SEEDS })
    }

    /// Plays until there is a verdict, the seeds run out, or `cancel` is set. The standing is sound
    /// in each case. `on_seed` sees it at the start and after each seed.
    pub fn run(
        &self,
        engine: &Engine,
        cancel: &Cancel,
        on_seed: &mut dyn FnMut(&ComparisonState),
    ) -> Result<ComparisonState> {
        let mut standing = self.start();
        on_seed(&standing);
        if standing.same_build {
            return Ok(standing);
        }
        let (seatings, mut pairs) = (self.panel.seatings(), Vec::new());
        let play = |index: usize, stop: &Cancel| {
            self.play(engine, index % seatings, self.seed.child((index / seatings) as u64), stop)
        };
        let count = self.most_seeds as usize * seatings;
        let played = in_order(engine.jobs(), count, cancel, play, |pair| {
            pairs.push(pair);
            if pairs.len() == seatings {
                standing.add_meetings(&self.panel, &pairs);
                standing.add_seed(&std::mem::take(&mut pairs));
                on_seed(&standing);
                if standing.evidence.verdict().is_some() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        match played {
            Ok(()) | Err(Error::Cancelled) => Ok(standing),
            Err(error) => Err(error),
        }
    }

    fn start(&self) -> ComparisonState {
        let opponents = self.panel.opponents.iter().filter(|_| !self.head_to_head);
        let mut rows: Vec<OpponentRow> = Vec::new();
        for opponent in &self.panel.opponents {
            if rows.iter().all(|row| row.opponent != opponent.seat.label) {
                rows.push(OpponentRow::new(opponent.seat.label.clone()));
            }
        }
        ComparisonState {
            rows,
            names: self.agents.each_ref().map(|agent| agent.seat.label.clone()),
            opponents: opponents.map(|opponent| opponent.seat.label.clone()).collect(),
            evidence: Evidence::default(),
            matches: 0,
            faults: [0; 2],
            first_fault: None,
            same_build: self.agents[0].seat.agent == self.agents[1].seat.agent,
            totals: [0.0; 2],
            scores: 0,
        }
    }

    fn play(&self, engine: &Engine, seating: usize, seed: Seed, stop: &Cancel) -> Result<Pair> {
        let outcome = |prepared: &Match| {
            prepared
                .play(engine, Recording::Actions, stop)
                .map(|replay| replay.outcome.by_side(&replay.spec))
        };
        let prepared = self.panel.prepare(seating, &self.agents[0], seed);
        let (a, seat) = (outcome(&prepared)?, self.panel.seat(seating));
        if self.head_to_head {
            // B is the first opponent, so it has the first seat that A leaves free.
            let rival = usize::from(seat == 0);
            let outcomes = [seat, rival].map(|seat| a.seats[seat].clone());
            return Ok(Pair { outcomes, matches: vec![a], prepared });
        }
        let b = outcome(&self.panel.prepare(seating, &self.agents[1], seed))?;
        let outcomes = [&a, &b].map(|it| it.seats[seat].clone());
        Ok(Pair { outcomes, matches: vec![a, b], prepared })
    }
}

/// Two agents of one role, with labels that differ.
fn comparable([a, mut b]: [Entrant; 2]) -> Result<[Entrant; 2]> {
    if role_of(&a) != role_of(&b) {
        return Err(Error::Invalid(format!(
            "{} plays `{}` and {} plays `{}`; only agents of one role can be compared",
            a.seat.label,
            role_of(&a),
            b.seat.label,
            role_of(&b)
        )));
    }
    if a.seat.label == b.seat.label {
        b.seat.label += "#2";
    }
    Ok([a, b])
}

impl ComparisonState {
    fn add_meetings(&mut self, panel: &Panel, pairs: &[Pair]) {
        for (seating, pair) in pairs.iter().enumerate() {
            let own_seat = panel.seat(seating);
            let other_seats = (0..panel.seats).filter(|&seat| seat != own_seat);
            for (seat, rival) in other_seats.zip(panel.rivals(seating)) {
                let row = self.rows.iter_mut().find(|row| row.opponent == rival.seat.label);
                let Some(row) = row else { continue };
                let meetings = pair
                    .matches
                    .iter()
                    .map(|played| [&played.seats[own_seat], &played.seats[seat]]);
                for (agent, meeting) in meetings.enumerate() {
                    row.records[agent].add(meeting);
                    if agent == 0 {
                        row.note_loss(&pair.prepared, own_seat, meeting);
                    }
                }
            }
        }
    }

    /// A seed goes to the agent with fewer faults on it, and then to the higher total score.
    fn add_seed(&mut self, pairs: &[Pair]) {
        let of = |agent: usize| pairs.iter().map(move |pair| &pair.outcomes[agent]);
        let faults = [0, 1].map(|agent| of(agent).filter(|it| it.fault.is_some()).count() as u32);
        let [a, b] = [0, 1].map(|agent| of(agent).map(|it| it.score).sum::<f64>());
        self.evidence.add(faults[1].cmp(&faults[0]).then(lead(a, b).total_cmp(&0.0)));

        // Head to head, agents that play alike give the same match whichever way round they sit.
        let digests: Vec<_> =
            pairs.iter().flat_map(|pair| &pair.matches).map(|played| &played.digest).collect();
        let alike = digests.chunks(if self.opponents.is_empty() { digests.len() } else { 2 });
        let identical = alike.into_iter().all(|all| all.iter().all(|digest| *digest == all[0]));
        self.evidence.identical += u32::from(identical);

        self.matches += digests.len() as u64;
        self.scores += pairs.len() as u64;
        self.totals = [self.totals[0] + a, self.totals[1] + b];
        self.faults = [0, 1].map(|agent| self.faults[agent] + faults[agent]);
        let fault = of(0).chain(of(1)).find_map(|it| it.fault.as_ref());
        self.first_fault = self.first_fault.take().or(fault.map(|it| it.message.clone()));
    }

    pub fn mean_scores(&self) -> Option<[f64; 2]> {
        (self.scores > 0).then(|| self.totals.map(|total| total / self.scores as f64))
    }

    /// The opponents that A has met, with the one that it loses to most often first.
    pub fn hardest_first(&self) -> Vec<&OpponentRow> {
        let mut rows: Vec<_> =
            self.rows.iter().filter(|row| row.records[0].meetings() > 0).collect();
        let share_lost = |row: &OpponentRow| row.records[0].share_lost();
        rows.sort_by(|left, right| share_lost(right).total_cmp(&share_lost(left)));
        rows
    }

    pub fn worst_loss(&self) -> Option<&Arc<Loss>> {
        let worst_of_each = self.rows.iter().filter_map(|row| row.losses.first());
        worst_of_each.min_by(|left, right| left.worst_first(right))
    }

    /// Whether the test reached its end, rather than being stopped or running out of seeds.
    pub fn is_settled(&self) -> bool {
        self.same_build || self.evidence.verdict().is_some()
    }

    pub fn verdict(&self) -> Verdict {
        match self.same_build {
            true => Verdict::Identical,
            false => self.evidence.verdict().unwrap_or(Verdict::TooClose),
        }
    }

    /// The verdict in plain words, with its interval.
    pub fn sentence(&self) -> String {
        let [a, b] = &self.names;
        let matches = text::count(self.matches, "match");
        let opening = match self.verdict() {
            _ if self.same_build => {
                return format!("{a} and {b} are the same build, so they play identically.");
            }
            Verdict::Identical => {
                let whom = if self.opponents.is_empty() { "each other" } else { "the panel" };
                return format!(
                    "{a} and {b} play identically against {whom}: every choice was the same in \
                     {matches}."
                );
            }
            _ if self.matches == 0 => return "No seed was played to its end.".to_owned(),
            Verdict::Better => format!("{a} is better than {b}: it"),
            Verdict::Worse => format!("{a} is worse than {b}: it"),
            Verdict::TooClose if self.is_settled() => {
                format!("{a} and {b} are too close to tell apart: {a}")
            }
            Verdict::TooClose => format!("{a} and {b} are too close to tell apart so far: {a}"),
        };
        format!("{opening} takes {}.", self.evidence.describe())
    }

    /// Who played whom, and how the seeds fell.
    pub fn method(&self) -> String {
        let Evidence { ahead, level, behind, .. } = self.evidence;
        let others: Vec<_> = self.rows.iter().skip(1).map(|row| row.opponent.clone()).collect();
        let whom = match &self.opponents[..] {
            [] if others.is_empty() => "head to head".to_owned(),
            [] => format!("at one table with {}", name_all(&others)),
            some => format!("against {}", name_all(some)),
        };
        let matches = text::count(self.matches, "match");
        format!("{matches} {whom}. Seeds ahead {ahead}, level {level}, behind {behind}.")
    }
}
