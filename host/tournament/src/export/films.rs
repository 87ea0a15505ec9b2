//! The films in the report and the feedback. This crate cannot draw, so its caller lends it the means.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use agon_base::{Cancel, Error, Result, pool};
use agon_league::{MatchResult, ResultsTable};
use agon_referee::{Replay, Rules};
use base64::Engine;
use maud::{Markup, html};

use super::markup::Text;

/// Makes a small GIF of how a match ended.
type MakeFilm = dyn Fn(&Rules, &Replay, &Cancel) -> Result<Vec<u8>> + Sync;

#[derive(Clone, Copy)]
pub struct FilmMaker {
    pub make: &'static MakeFilm,
    /// How many to make at once.
    pub jobs: usize,
}

pub(super) struct Film {
    title: String,
    /// Who plays, as the reader may know them.
    players: String,
    gif: Vec<u8>,
}

/// Makes films, and remembers why one could not be made. An export does not fail for want of one.
pub(super) struct Studio<'a> {
    /// `None` makes none.
    pub maker: Option<FilmMaker>,
    pub rules: &'a Rules,
    pub cancel: &'a Cancel,
    pub problem: Option<String>,
}

impl Studio<'_> {
    /// A film for each title and replay, in order.
    pub fn make(&mut self, wanted: &[Option<(&str, &Replay)>]) -> Result<Vec<Option<Film>>> {
        let Some(maker) = self.maker else { return Ok(wanted.iter().map(|_| None).collect()) };
        let (rules, problem, mut films) = (self.rules, &mut self.problem, Vec::new());
        let work = |index: usize, stop: &Cancel| {
            Ok(wanted[index].map(|(title, replay)| {
                let players: Vec<_> = replay.spec.sides().iter().map(|side| side.label).collect();
                let players = players.join(if players.len() == 2 { " against " } else { ", " });
                let gif = agon_base::catch_panic(|| (maker.make)(rules, replay, stop))?;
                Ok::<_, Error>(Film { title: title.to_owned(), players, gif })
            }))
        };
        pool::in_order(maker.jobs, wanted.len(), self.cancel, work, |film| {
            films.push(film.transpose().unwrap_or_else(|why| {
                *problem = Some(format!("a film is left out: {why}"));
                None
            }));
            ControlFlow::Continue(())
        })?;
        Ok(films)
    }
}

impl Film {
    /// The film is inside the page, which stays one file.
    pub fn section(&self) -> Markup {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.gif);
        html! {
            h2 { (Text(&self.title)) }
            p { (Text(&self.players)) ". The closing moments:" }
            img src={ "data:image/gif;base64," (data) } alt={ "A film of " (Text(&self.players)) };
        }
    }
}

/// The index among the results of the match that best stands for the tournament: the winner against
/// the best rival that it met, and of several, the last that it won. In a knockout that is the final.
pub(super) fn deciding_match(table: &ResultsTable) -> Option<usize> {
    let winner = table.standings.first().filter(|_| table.is_complete())?.entrant;
    let mut ranks = vec![usize::MAX; table.spec.entrants.len()];
    for (place, standing) in table.standings.iter().enumerate() {
        ranks[standing.entrant] = place;
    }
    let merit = |index: usize, result: &MatchResult| {
        let rivals = result.fixture.entrants.iter().filter(|&&entrant| entrant != winner);
        let best_rival = rivals.map(|&entrant| ranks[entrant]).min();
        (best_rival.is_some(), Reverse(best_rival), result.winner() == Some(winner), index)
    };
    let own = table
        .results
        .iter()
        .enumerate()
        .filter(|(_, result)| result.fixture.entrants.contains(&winner));
    own.max_by_key(|(index, result)| merit(*index, result)).map(|(index, _)| index)
}

/// What to call the match with this number in the store.
pub(super) fn title_of(table: &ResultsTable, number: u32) -> &'static str {
    let mut finals = table
        .stages
        .iter()
        .filter(|stage| stage.cards.len() == 1 && stage.title.to_lowercase().contains("final"));
    if finals.any(|stage| stage.cards[0].matches.contains(&number)) {
        "The final"
    } else {
        "The winner's top match"
    }
}
