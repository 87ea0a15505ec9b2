//! The order in which a tournament is revealed. It draws nothing and reads nothing but the table.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use agon_base::text;
use agon_league::{Card, Criterion, Finish, Format, ResultsTable, Side, Stage, Standing, Status};

/// The places on a page of a ranking. Those of the first page are revealed one at a time.
pub const TOP_PLACES: usize = 10;
/// Below this place, a page has two columns.
const PLACES_IN_ONE_COLUMN: usize = 100;
/// A page of a knockout shows a tie with the ties of this many rounds before it.
pub const ROUNDS_BEFORE: usize = 2;

/// A stage, and one of its ties or groups.
pub type CardId = (usize, usize);

/// What the presenter has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub start: Start,
    /// Every match of these stages plays.
    pub watched_stages: BTreeSet<usize>,
    /// In place of a final, a league plays a match of its best two.
    pub watches_top_two: bool,
    /// Further matches, by number.
    pub watched_matches: BTreeSet<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The stages before it count as known.
    Stage(usize),
    LastPlace,
    TopPlaces,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StageKind {
    Knockout,
    SwissRound,
    Groups,
    /// One group, which decides the tournament.
    FinalGroup,
    FirstLoser,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Title,
    /// Every card before this one is revealed.
    Card {
        at: CardId,
        is_revealed: bool,
    },
    /// Every place below these is revealed too.
    Places {
        ranking: usize,
        newest: Range<usize>,
    },
    Match {
        number: u32,
        of: Option<CardId>,
    },
    /// The index is among the table's roles.
    Podium(usize),
    /// The end of a bracket that is not finished.
    StillIn,
}

/// A table that is revealed from the bottom.
pub struct Ranking {
    pub title: String,
    pub places: Vec<Place>,
}

pub struct Place {
    pub entrant: usize,
    /// The disqualified have none.
    pub rank: Option<usize>,
    pub figure: String,
}

pub struct Programme {
    pub table: Arc<ResultsTable>,
    /// By entrant.
    pub names: Vec<String>,
    pub rankings: Vec<Ranking>,
    pub steps: Vec<Step>,
    /// The tie that each tie's winner goes on to.
    next_ties: BTreeMap<CardId, CardId>,
}

impl Plan {
    /// Everything from the beginning, with the final played.
    pub fn usual(table: &ResultsTable) -> Self {
        let has_table = is_ranked_by_table(table);
        let final_stage = announced_stages(table).last().filter(|_| !has_table);
        Self {
            start: if has_table { Start::LastPlace } else { Start::Stage(0) },
            watched_stages: final_stage.into_iter().collect(),
            watches_top_two: has_table,
            watched_matches: BTreeSet::new(),
        }
    }
}

/// Whether a figure decides the ranks, as in a league or a Swiss, and not the stage reached.
pub fn is_ranked_by_table(table: &ResultsTable) -> bool {
    table.ranked_by() != Criterion::Stage
}

/// The stages that can be named beforehand. That the others took place is itself a result.
pub fn announced_stages(table: &ResultsTable) -> impl Iterator<Item = usize> {
    (0..table.stages.len()).filter(|&stage| {
        kind_of(table, stage) != StageKind::FirstLoser && !is_deciding_final(&table.stages[stage])
    })
}

/// The second grand final of a double elimination, whose sides both come from the first.
fn is_deciding_final(stage: &Stage) -> bool {
    let rows = stage.cards.first().map(|card| &card.rows[..]);
    matches!(rows, Some([one, other]) if one.from.is_some() && one.from == other.from)
}

pub fn kind_of(table: &ResultsTable, stage: usize) -> StageKind {
    let config = &table.spec.config;
    let ends_in_a_group = config.finish.unwrap_or_default() == Finish::Final;
    match config.format {
        _ if table.stages[stage].title == Stage::FIRST_LOSER => StageKind::FirstLoser,
        Format::Swiss => StageKind::SwissRound,
        Format::Groups if ends_in_a_group && table.stages[stage].cards.len() == 1 => {
            StageKind::FinalGroup
        }
        Format::Groups if ends_in_a_group || stage == 0 => StageKind::Groups,
        _ => StageKind::Knockout,
    }
}

pub fn has_bye(card: &Card) -> bool {
    card.rows.iter().any(|row| row.side == Side::Bye)
}

/// The places that share a page with the one at `position`.
pub fn page_of_places(position: usize, count: usize) -> Range<usize> {
    let size = if position < PLACES_IN_ONE_COLUMN { TOP_PLACES } else { 2 * TOP_PLACES };
    let first = position / size * size;
    first..count.min(first + size)
}

impl Programme {
    pub fn new(table: Arc<ResultsTable>, names: Vec<String>, plan: &Plan) -> Self {
        let mut next_ties = BTreeMap::new();
        for stage in announced_stages(&table) {
            for (index, card) in table.stages[stage].cards.iter().enumerate() {
                let feeders = card.rows.iter().filter_map(|row| row.from);
                next_ties.extend(feeders.map(|feeder| (feeder, (stage, index))));
            }
        }
        let mut programme =
            Self { table, names, rankings: Vec::new(), steps: vec![Step::Title], next_ties };
        programme.add_stages(plan);
        programme.add_ending(plan);
        programme.add_loose_matches(plan);
        programme
    }

    pub fn card(&self, (stage, card): CardId) -> &Card {
        &self.table.stages[stage].cards[card]
    }

    pub fn is_decided(&self, id: CardId) -> bool {
        let card = self.card(id);
        let has_winner = card.rows.iter().any(|row| row.goes_on);
        match kind_of(&self.table, id.0) {
            // A draw has only its note to show for it.
            StageKind::SwissRound => has_winner || !card.note.is_empty(),
            StageKind::FirstLoser => self.table.is_complete(),
            _ => has_winner,
        }
    }

    /// The tie at the right of the page on which a tie of a knockout is shown.
    pub fn last_tie_on_page(&self, id: CardId) -> CardId {
        (0..ROUNDS_BEFORE).fold(id, |id, _| self.next_ties.get(&id).copied().unwrap_or(id))
    }

    /// The cards of its stage that are shown together with this one.
    pub fn page_of_cards(&self, id: CardId) -> Range<usize> {
        let (stage, cards) = (id.0, &self.table.stages[id.0].cards);
        if kind_of(&self.table, stage) == StageKind::Knockout {
            let last = self.last_tie_on_page(id);
            let is_near = |card: &usize| self.last_tie_on_page((stage, *card)) == last;
            let first = (0..=id.1).rev().take_while(is_near).last().unwrap_or(id.1);
            return first..id.1 + (id.1..cards.len()).take_while(is_near).count();
        }
        let size = match cards.iter().map(|card| card.rows.len()).max().unwrap_or_default() {
            ..=2 => 8,
            3..=4 => 4,
            5..=TOP_PLACES => 2,
            _ => 1,
        };
        let first = id.1 / size * size;
        first..cards.len().min(first + size)
    }

    /// The card on the page that the following step reveals.
    pub fn next_card(&self, at: CardId, is_revealed: bool) -> Option<CardId> {
        let rest = at.1 + usize::from(is_revealed)..self.page_of_cards(at).end;
        rest.map(|card| (at.0, card)).find(|&id| self.is_decided(id) && !has_bye(self.card(id)))
    }

    /// What the presenter can play on the spot: the tie that is next, or else the one just decided,
    /// or the best match of the place just revealed.
    pub fn matches_on_offer(&self, step: &Step) -> Vec<Step> {
        match *step {
            Step::Card { at, is_revealed } => {
                let id = self.next_card(at, is_revealed).or(is_revealed.then_some(at));
                let matches_of = |id: CardId| {
                    let numbers = self.card(id).matches.iter();
                    numbers.map(move |&number| Step::Match { number, of: Some(id) })
                };
                id.into_iter().flat_map(matches_of).collect()
            }
            Step::Places { ranking, ref newest } if !newest.is_empty() => {
                let entrant = self.rankings[ranking].places[newest.start].entrant;
                let scores = self.table.results.iter().filter_map(|result| {
                    let (_, own) = result.seats().find(|(who, _)| *who == entrant)?;
                    Some((own.score, result.fixture.number))
                });
                let best = scores.max_by(|one, other| one.0.total_cmp(&other.0));
                best.map(|(_, number)| Step::Match { number, of: None }).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Where skipping from a step leads: past a run of matches, to the end of a round, or to the
    /// top of a ranking.
    pub fn skip_from(&self, index: usize) -> usize {
        let later = &self.steps[index + 1..];
        let passed = |is_passed: &dyn Fn(&Step) -> bool| {
            later.iter().take_while(|step| is_passed(step)).count()
        };
        let distance = match self.steps[index] {
            Step::Match { .. } => 1 + passed(&|step| matches!(step, Step::Match { .. })),
            Step::Card { at: (stage, _), .. } => passed(&|step| match step {
                Step::Card { at, .. } | Step::Match { of: Some(at), .. } => at.0 == stage,
                _ => false,
            }),
            Step::Places { .. } => passed(
                &|step| matches!(step, Step::Places { newest, .. } if newest.start >= TOP_PLACES),
            ),
            _ => 1,
        };
        (index + distance.max(1)).min(self.steps.len() - 1)
    }

    fn add_stages(&mut self, plan: &Plan) {
        let table = self.table.clone();
        let first = if let Start::Stage(stage) = plan.start { stage } else { table.stages.len() };
        for stage in 0..table.stages.len() {
            let kind = kind_of(&table, stage);
            let ids = || (0..table.stages[stage].cards.len()).map(|card| (stage, card));
            let is_open = !ids().all(|id| self.is_decided(id));
            if stage >= first || kind == StageKind::FirstLoser || is_open {
                self.add_stage(stage, kind, plan);
            }
            if is_open {
                break;
            }
        }
    }

    fn add_stage(&mut self, stage: usize, kind: StageKind, plan: &Plan) {
        let table = self.table.clone();
        let chosen_as = if is_deciding_final(&table.stages[stage]) { stage - 1 } else { stage };
        let is_watched = |number: &&u32| {
            plan.watched_stages.contains(&chosen_as) || plan.watched_matches.contains(number)
        };
        let mut page_on_show = None;
        for (index, card) in table.stages[stage].cards.iter().enumerate() {
            let (at, is_decided) = ((stage, index), self.is_decided((stage, index)));
            if has_bye(card) || (!is_decided && page_on_show.is_some()) {
                continue;
            }
            let page = Some(self.page_of_cards(at));
            let watched: Vec<_> = card.matches.iter().filter(is_watched).collect();
            // A Swiss has too many ties to take singly.
            let is_batched = kind == StageKind::SwissRound && watched.is_empty();
            if page != page_on_show || (kind == StageKind::SwissRound && !is_batched) {
                self.steps.push(Step::Card { at, is_revealed: false });
                page_on_show = page;
            }
            let matches = watched.iter().map(|&&number| Step::Match { number, of: Some(at) });
            self.steps.extend(matches);
            if is_decided && kind == StageKind::FinalGroup {
                self.add_ranking(self.ranking_of_final(at), false, Vec::new());
            } else if is_decided && !(is_batched && self.next_card(at, true).is_some()) {
                self.steps.push(Step::Card { at, is_revealed: true });
            }
        }
    }

    fn add_ending(&mut self, plan: &Plan) {
        let table = self.table.clone();
        if !is_ranked_by_table(&table) {
            let is_won = table.is_complete();
            return self.steps.push(if is_won { Step::Podium(0) } else { Step::StillIn });
        }
        for (role, standings) in table.by_role().enumerate().filter(|_| !table.results.is_empty()) {
            let ranking = self.ranking_of_table(standings);
            let matches =
                if plan.watches_top_two { self.top_matches(&ranking) } else { Vec::new() };
            self.add_ranking(ranking, plan.start == Start::TopPlaces, matches);
            self.steps.push(Step::Podium(role));
        }
    }

    /// A chosen match with no tie on show comes first, where its timing tells nothing.
    fn add_loose_matches(&mut self, plan: &Plan) {
        let mut loose = plan.watched_matches.clone();
        for step in &self.steps {
            if let Step::Match { number, .. } = step {
                loose.remove(number);
            }
        }
        loose.retain(|&number| self.table.result(number).is_some());
        self.steps.splice(1..1, loose.into_iter().map(|number| Step::Match { number, of: None }));
    }

    /// `matches` play when only the best two are left.
    fn add_ranking(&mut self, ranking: Ranking, is_top_only: bool, mut matches: Vec<u32>) {
        let (count, index) = (ranking.places.len(), self.rankings.len());
        let step = |newest| Step::Places { ranking: index, newest };
        let mut hidden = if is_top_only { count.min(TOP_PLACES) } else { count };
        while hidden > TOP_PLACES {
            let page = page_of_places(hidden - 1, count);
            hidden = page.start;
            self.steps.push(step(page));
        }
        self.steps.push(step(hidden..hidden));
        for level in ranking.places[..hidden].chunk_by(|one, next| one.rank == next.rank).rev() {
            let newest = hidden - level.len()..hidden;
            hidden = newest.start;
            if hidden < 2 {
                self.steps.extend(matches.drain(..).map(|number| Step::Match { number, of: None }));
            }
            self.steps.push(step(newest));
        }
        self.rankings.push(ranking);
    }

    /// The last meeting of the best two. If they never met, one match would name the winner, so
    /// each has one, in the order of their names.
    fn top_matches(&self, ranking: &Ranking) -> Vec<u32> {
        let ranked = ranking.places.iter().filter(|place| place.rank.is_some());
        let mut best: Vec<usize> = ranked.take(2).map(|place| place.entrant).collect();
        best.sort_by_key(|&entrant| &self.names[entrant]);
        let last_with = |entrants: &[usize]| {
            let mut fixtures = self.table.results.iter().rev().map(|result| &result.fixture);
            let found = fixtures.find(|fixture| {
                fixture.run.is_some() && entrants.iter().all(|own| fixture.entrants.contains(own))
            });
            found.map(|fixture| fixture.number)
        };
        match last_with(&best).filter(|_| !best.is_empty()) {
            Some(meeting) => vec![meeting],
            None => best.chunks(1).filter_map(last_with).collect(),
        }
    }

    fn ranking_of_table(&self, standings: &[Standing]) -> Ranking {
        let table = &self.table;
        let place_of = |standing: &Standing| {
            let is_ranked = standing.status != Status::Disqualified;
            let figure = match standing.points {
                _ if !is_ranked => "not ranked".to_owned(),
                _ if standing.matches == 0 => "not played".to_owned(),
                Some(points) => points.to_string(),
                None => text::score(standing.score),
            };
            Place { entrant: standing.entrant, rank: is_ranked.then_some(standing.rank), figure }
        };
        let mut places: Vec<Place> = standings.iter().map(place_of).collect();
        // Equals come in the order of their real names, which an alias must not betray.
        places.sort_by_key(|place| (place.rank.unwrap_or(usize::MAX), &self.names[place.entrant]));
        let title = if table.is_complete() { "Standings" } else { "Standings so far" };
        Ranking { title: self.with_role(title, standings), places }
    }

    fn ranking_of_final(&self, id: CardId) -> Ranking {
        let overall = |entrant| {
            let standing = self.table.standings.iter().find(|standing| standing.entrant == entrant);
            standing.map(|standing| standing.rank)
        };
        let mut places: Vec<Place> = Vec::new();
        for row in &self.card(id).rows {
            let Some(entrant) = row.side.entrant() else { continue };
            let level = places.last().filter(|above| overall(above.entrant) == overall(entrant));
            let rank = level.map_or(Some(places.len() + 1), |above| above.rank);
            places.push(Place { entrant, rank, figure: row.points.to_string() });
        }
        Ranking { title: self.table.stages[id.0].title.clone(), places }
    }

    /// "Standings: hero", where each role has its own.
    pub fn with_role(&self, title: &str, standings: &[Standing]) -> String {
        match standings.first().filter(|_| self.table.by_role().count() > 1) {
            Some(first) => format!("{title}: {}", self.table.spec.role_of(first.entrant)),
            None => title.to_owned(),
        }
    }
}
