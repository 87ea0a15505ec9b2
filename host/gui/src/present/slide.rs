//! What one step shows. The painting sees only this, so what is not here cannot be given away.

use std::ops::Range;

use agon_base::text;
use agon_league::{Criterion, RankBy, Side, Standing, Status};

use super::programme::{
    CardId, Place, Programme, ROUNDS_BEFORE, StageKind, Step, has_bye, kind_of, page_of_places,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    pub heading: String,
    /// What this step adds, in words.
    pub news: String,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Title {
        name: String,
        facts: Vec<String>,
    },
    Bracket(Vec<Branch>),
    Cards(Vec<ShownCard>),
    Places(Vec<Line>),
    /// `verdict` is for when it has been played to its end.
    Match {
        number: u32,
        verdict: String,
    },
    /// Who is first, second and third.
    Podium {
        places: [Vec<String>; 3],
        remarks: Vec<String>,
    },
}

/// A tie on a page of a knockout.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub card: ShownCard,
    /// Columns from the right.
    pub depth: usize,
    /// Its middle, from 0 at the top of the page to 1.
    pub level: f32,
    /// The index of the branch that its winner goes on to.
    pub leads_to: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShownCard {
    pub title: String,
    /// The rule that decided it, if the wins did not.
    pub note: String,
    pub lines: Vec<Line>,
    pub is_next: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub place: String,
    /// `None` is yet to be revealed.
    pub name: Option<String>,
    pub figure: String,
    pub tone: Tone,
    pub is_newest: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Winner,
    Faded,
}

/// How far the cards have been revealed.
#[derive(Clone, Copy)]
struct Moment {
    at: CardId,
    is_revealed: bool,
}

impl Slide {
    pub fn of(programme: &Programme, step: &Step) -> Self {
        match *step {
            Step::Title => title(programme),
            Step::Card { at, is_revealed } => cards(programme, Moment { at, is_revealed }),
            Step::Places { ranking, ref newest } => places(programme, ranking, newest),
            Step::Match { number, of } => played(programme, number, of),
            Step::Podium(role) => podium(programme, role),
            Step::StillIn => still_in(programme),
        }
    }
}

fn title(Programme { table, .. }: &Programme) -> Slide {
    let mut facts = vec![table.rules.info.title.to_owned()];
    let entrants = text::count(table.spec.ranked().count() as u64, "entrant");
    facts.push(format!("{entrants} · {}", table.spec.config.format.title()));
    if table.results.is_empty() && !table.is_complete() {
        facts.push("No match has been played yet".to_owned());
    } else if !table.is_complete() {
        facts.push("Not finished: these are the results so far".to_owned());
    }
    let body = Body::Title { name: table.spec.name.clone(), facts };
    Slide { heading: String::new(), news: String::new(), body }
}

fn cards(programme: &Programme, moment: Moment) -> Slide {
    let (stage, page) = (moment.at.0, programme.page_of_cards(moment.at));
    let kind = kind_of(&programme.table, stage);
    let body = if kind == StageKind::Knockout {
        let mut branches = Vec::new();
        let last = programme.last_tie_on_page(moment.at);
        add_branch(programme, moment, (last, None), 0.0..1.0, &mut branches);
        Body::Bracket(branches)
    } else {
        Body::Cards(page.clone().map(|card| shown_card(programme, moment, (stage, card))).collect())
    };
    let card = programme.card(moment.at);
    let winners = card.rows.iter().filter(|row| row.goes_on).filter_map(|row| row.side.entrant());
    let winners: Vec<_> = winners.map(|entrant| programme.names[entrant].as_str()).collect();
    let count = programme.table.stages[stage].cards.len();
    let noun =
        if matches!(kind, StageKind::Knockout | StageKind::SwissRound) { "Tie" } else { "Group" };
    let news = match (kind, &winners[..]) {
        _ if !programme.is_decided(moment.at) => "Still being played".to_owned(),
        (StageKind::FirstLoser, [name]) if moment.is_revealed => format!("First loser: {name}"),
        (StageKind::Knockout, [name]) if moment.is_revealed => format!("{name} wins"),
        (StageKind::Groups, [name]) if moment.is_revealed => format!("{name} goes on"),
        (StageKind::Groups, [one, other]) if moment.is_revealed => {
            format!("{one} and {other} go on")
        }
        _ if page.len() == count => String::new(),
        _ if page.len() == 1 => format!("{noun} {} of {count}", page.end),
        _ => format!("{noun}s {} to {} of {count}", page.start + 1, page.end),
    };
    Slide { heading: programme.table.stages[stage].title.clone(), news, body }
}

/// Adds a tie, and above and below it within `span` the ties that feed it.
fn add_branch(
    programme: &Programme,
    moment: Moment,
    (id, leads_to): (CardId, Option<usize>),
    span: Range<f32>,
    branches: &mut Vec<Branch>,
) {
    let depth = leads_to.map_or(0, |next| branches[next].depth + 1);
    let mut card = shown_card(programme, moment, id);
    let title = &programme.table.stages[id.0].title;
    if branches.iter().all(|branch| branch.card.title != *title) {
        card.title.clone_from(title);
    }
    let index = branches.len();
    branches.push(Branch { card, depth, level: span.start.midpoint(span.end), leads_to });

    let mut feeders: Vec<CardId> =
        programme.card(id).rows.iter().filter_map(|row| row.from).collect();
    feeders.dedup();
    feeders.retain(|&feeder| {
        depth < ROUNDS_BEFORE && programme.card(feeder).rows.iter().any(|row| row.side != Side::Bye)
    });
    let share = (span.end - span.start) / feeders.len().max(1) as f32;
    for (at, feeder) in feeders.into_iter().enumerate() {
        let top = span.start + at as f32 * share;
        add_branch(programme, moment, (feeder, Some(index)), top..top + share, branches);
    }
}

fn is_revealed(programme: &Programme, moment: Moment, id: CardId) -> bool {
    let is_walkover = id.0 <= moment.at.0 && has_bye(programme.card(id));
    let has_come = id < moment.at || (id == moment.at && moment.is_revealed);
    programme.is_decided(id) && (has_come || is_walkover)
}

fn shown_card(programme: &Programme, moment: Moment, id: CardId) -> ShownCard {
    let (card, kind) = (programme.card(id), kind_of(&programme.table, id.0));
    let has_result = is_revealed(programme, moment, id);
    let has_winner = card.rows.iter().any(|row| row.goes_on);
    let mut lines = Vec::new();
    for row in &card.rows {
        let has_arrived = row.from.is_some_and(|from| is_revealed(programme, moment, from));
        let name = match row.side {
            _ if id.0 > moment.at.0 && !has_arrived => None,
            Side::Entrant(entrant) => Some(programme.names[entrant].clone()),
            Side::Bye => Some("bye".to_owned()),
            Side::Unknown => None,
        };
        let figure = match kind {
            _ if !has_result => String::new(),
            // Its points are marks.
            StageKind::FirstLoser => if row.goes_on { "first loser" } else { "" }.to_owned(),
            _ => card.figure(row),
        };
        let tone = match row.side {
            Side::Bye => Tone::Faded,
            _ if has_result && row.goes_on => Tone::Winner,
            _ if has_result && has_winner => Tone::Faded,
            _ => Tone::Plain,
        };
        let is_newest = tone == Tone::Winner && id == moment.at && kind != StageKind::SwissRound;
        lines.push(Line { name, figure, tone, is_newest, ..Line::default() });
    }
    let is_tie = matches!(kind, StageKind::Knockout | StageKind::SwissRound);
    if !is_tie && !has_result {
        // A group's rows are in the order of its result.
        lines.sort_by(|one, other| one.name.cmp(&other.name));
    }
    let note_if = |is_shown: bool| if is_shown { card.note.clone() } else { String::new() };
    ShownCard {
        title: note_if(!is_tie),
        note: note_if(is_tie && has_result),
        lines,
        is_next: programme.next_card(moment.at, moment.is_revealed) == Some(id),
    }
}

fn places(programme: &Programme, ranking: usize, newest: &Range<usize>) -> Slide {
    let (heading, all) = (&programme.rankings[ranking].title, &programme.rankings[ranking].places);
    let page = page_of_places(newest.end.saturating_sub(1), all.len());
    let is_whole_page = page.start > 0;
    let line_at = |position: usize| {
        let Place { entrant, rank, figure } = &all[position];
        if position < newest.start {
            return Line { place: (position + 1).to_string(), ..Line::default() };
        }
        let neighbours = [position.wrapping_sub(1), position + 1].map(|other| all.get(other));
        let is_shared = neighbours.into_iter().flatten().any(|other| other.rank == *rank);
        let (place, tone) = match *rank {
            None => ("–".to_owned(), Tone::Faded),
            Some(rank) => (
                format!("{}{rank}", if is_shared { "=" } else { "" }),
                if rank == 1 { Tone::Winner } else { Tone::Plain },
            ),
        };
        let is_newest = !is_whole_page && newest.contains(&position) && rank.is_some();
        let name = Some(programme.names[*entrant].clone());
        Line { place, name, figure: figure.clone(), tone, is_newest }
    };
    let measure = match programme.table.ranked_by() {
        Criterion::Score if programme.table.spec.config.rank_by == RankBy::Share => {
            "share of the score"
        }
        Criterion::Score => "mean score",
        _ => "points",
    };
    let news = match all[newest.clone()] {
        _ if is_whole_page => format!("Places {} to {}, by {measure}", page.start + 1, page.end),
        [Place { entrant, rank: Some(1), .. }] if programme.table.is_complete() => {
            format!("{} wins", programme.names[entrant])
        }
        _ if page.end < all.len() => format!("The top {}, by {measure}", page.end),
        _ => format!("By {measure}"),
    };
    Slide { heading: heading.clone(), news, body: Body::Places(page.map(line_at).collect()) }
}

fn played(programme: &Programme, number: u32, of: Option<CardId>) -> Slide {
    let (table, names) = (&programme.table, &programme.names);
    let winner_of = |number: u32| table.result(number)?.winner();
    let verdict = match winner_of(number) {
        Some(winner) => format!("{} wins this match", names[winner]),
        None => "This match has no single winner".to_owned(),
    };
    let (mut heading, mut news) = ("One of the matches".to_owned(), String::new());
    if let Some(id) = of {
        let card = programme.card(id);
        let earlier: Vec<u32> =
            card.matches.iter().copied().take_while(|&other| other != number).collect();
        heading.clone_from(&table.stages[id.0].title);
        // Whether more will follow is not told, since a tie stops once it is won.
        if !earlier.is_empty() || table.spec.config.legs() > 1 {
            heading += &format!(" · match {}", earlier.len() + 1);
        }
        let seats = table.result(number).map_or(&[][..], |result| &result.fixture.entrants);
        let is_in_tie =
            |entrant: usize| card.rows.iter().any(|row| row.side.entrant() == Some(entrant));
        if let (&[one, other], 2) = (seats, card.rows.len())
            && is_in_tie(one)
            && is_in_tie(other)
            && !earlier.is_empty()
        {
            let wins = |own| earlier.iter().filter(|&&leg| winner_of(leg) == Some(own)).count();
            news = format!("Won so far: {} – {}", wins(one), wins(other));
        }
    }
    Slide { heading, news, body: Body::Match { number, verdict } }
}

fn podium(programme: &Programme, role: usize) -> Slide {
    let (table, names) = (&programme.table, &programme.names);
    let standings = table.by_role().nth(role).unwrap_or_default();
    let is_out = |standing: &Standing| standing.status == Status::Disqualified;
    let places = [1, 2, 3].map(|rank| {
        sorted_names(programme, standings, |standing| standing.rank == rank && !is_out(standing))
    });
    let mut remarks = Vec::new();
    // The bracket is not drawn again for an entrant that is struck afterwards.
    let last_stage =
        (0..table.stages.len()).rfind(|&stage| kind_of(table, stage) != StageKind::FirstLoser);
    let last_stage = last_stage.filter(|_| table.ranked_by() == Criterion::Stage);
    let finalists = last_stage.into_iter().flat_map(|stage| &table.stages[stage].cards);
    for entrant in finalists.flat_map(|card| &card.rows).filter_map(|row| row.side.entrant()) {
        if table.is_disqualified(entrant) {
            remarks.push(format!("{} was disqualified, and is not ranked", names[entrant]));
        }
    }
    for name in sorted_names(programme, standings, |standing| standing.first_loser) {
        remarks.push(format!("First loser: {name}"));
    }
    let heading = if table.is_complete() { "The podium" } else { "Leading so far" };
    Slide {
        heading: programme.with_role(heading, standings),
        news: String::new(),
        body: Body::Podium { places, remarks },
    }
}

fn still_in(programme: &Programme) -> Slide {
    let is_in = |standing: &Standing| standing.rank == 1 && standing.status != Status::Disqualified;
    let names = sorted_names(programme, &programme.table.standings, is_in);
    let news = format!("{} still in", text::count(names.len() as u64, "entrant"));
    let lines = names.into_iter().map(|name| Line { name: Some(name), ..Line::default() });
    let card = ShownCard { lines: lines.collect(), ..ShownCard::default() };
    Slide { heading: "To be continued".to_owned(), news, body: Body::Cards(vec![card]) }
}

fn sorted_names(
    programme: &Programme,
    standings: &[Standing],
    is_wanted: impl Fn(&Standing) -> bool,
) -> Vec<String> {
    let wanted = standings.iter().filter(|standing| is_wanted(standing));
    let mut names: Vec<_> = wanted.map(|own| programme.names[own.entrant].clone()).collect();
    names.sort();
    names
}
