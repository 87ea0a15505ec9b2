//! Has a game's worker play each turn of a match, and keeps the transcript.

use std::any::Any;

use agon_base::text;
use agon_games::package::{MOST_TURNS, Moment, Mover, Order, PackagedGame, Position};
use agon_games::{Events, Game, wire};

use super::link::ask;
use super::{GameLink, Transcript};
use crate::{Cursor, Halt, MatchSpec, Patience, Replay, Rules};

/// Later turns are kept without their text.
const MOST_TEXT_BYTES: usize = 96 << 20;
const LONGEST_MOVE_NAME: usize = 120;

/// Whether a transcript has the views, the moves in words, and the frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextWanted {
    No,
    Yes,
}

pub(crate) struct Director<'a> {
    link: &'a mut dyn GameLink,
    settings: Vec<(String, String)>,
    text: TextWanted,
    encoded: Vec<u8>,
}

impl<'a> Director<'a> {
    pub fn new(
        link: &'a mut dyn GameLink,
        settings: &[(String, String)],
        text: TextWanted,
    ) -> Self {
        Self { link, settings: settings.to_vec(), text, encoded: Vec::new() }
    }

    /// Call it before the first turn, and after each.
    pub fn advance(
        &mut self,
        game: &mut dyn Game,
        spec: &MatchSpec,
        transcript: &mut Transcript,
    ) -> Result<(), Halt> {
        let game: &mut PackagedGame =
            (game as &mut dyn Any).downcast_mut().expect("only a packaged game has a link");
        if transcript.as_bytes().len() > MOST_TEXT_BYTES {
            self.text = TextWanted::No;
        }
        self.feed(game, spec).map_err(|halt| spec.locate(halt, game.turns_played()))?;
        self.encoded.clear();
        if self.text == TextWanted::Yes {
            wire::write(game.moment(), &mut self.encoded);
        }
        if !(1..=Transcript::LONGEST_MOMENT).contains(&self.encoded.len()) {
            self.encoded.clear();
            wire::write(&without_text(game.moment()), &mut self.encoded);
        }
        transcript.push(&self.encoded);
        Ok(())
    }

    fn feed(&mut self, game: &mut PackagedGame, spec: &MatchSpec) -> Result<(), Halt> {
        let (turn, (tables, seats)) = (game.turns_played(), game.layout());
        let (key, mut moment) = (spec.seed.for_turn(turn), Moment::default());
        for table in 0..tables {
            let slot = table as u32;
            let position = match game.chosen().get(table) {
                None => {
                    let (seats, settings) = (seats as u32, self.settings.clone());
                    ask(self.link, &Order::Start { slot, key, seats, settings })?
                }
                // This copy of a solitaire has ended before the others.
                Some(moves) if moves.is_empty() => game.moment().tables[table].clone(),
                Some(moves) => {
                    moment.played.extend(self.name(game, table, moves)?);
                    let moves = moves.clone();
                    ask(self.link, &Order::Play { from: slot, to: slot, key, moves, viewer: None })?
                }
            };
            Position::check(&position, seats).map_err(Halt::Game)?;
            moment.tables.push(position);
        }
        if self.text == TextWanted::Yes {
            moment.frames = self.draw(game, spec)?;
        }
        game.feed(moment).map_err(Halt::Game)?;
        if turn == MOST_TURNS && !game.is_over() {
            return Err(Halt::Game(format!(
                "it is endless: it has not ended after {}. End it in a draw after some number",
                text::count(MOST_TURNS.into(), "turn")
            )));
        }
        Ok(())
    }

    fn name(
        &mut self,
        game: &PackagedGame,
        table: usize,
        moves: &[u32],
    ) -> Result<Vec<(u32, String)>, Halt> {
        if self.text == TextWanted::No {
            return Ok(Vec::new());
        }
        let order = Order::Name { slot: table as u32, moves: moves.to_vec() };
        let names: Vec<String> = ask(self.link, &order)?;
        // Either there is one table, or each has one seat.
        let seats =
            game.moment().tables[table].movers.iter().map(|mover| table as u32 + mover.seat);
        Ok(seats.zip(names.iter().map(|name| text::one_line(name, LONGEST_MOVE_NAME))).collect())
    }

    /// For a spectator and for each person, or for each seat of a solitaire.
    fn draw(
        &mut self,
        game: &PackagedGame,
        spec: &MatchSpec,
    ) -> Result<Vec<(Option<u32>, String)>, Halt> {
        let is_person = |seat: usize| spec.seats[seat].agent.is_none();
        let seats = (0..spec.seats.len()).filter(|&seat| game.is_solitaire() || is_person(seat));
        let spectator = (!game.is_solitaire()).then_some(None);
        let mut frames = Vec::new();
        for seat in spectator.into_iter().chain(seats.map(Some)) {
            let (table, place) = game.place_of(seat.unwrap_or(0));
            let viewer = seat.filter(|&seat| is_person(seat)).map(|_| place as u32);
            let frame = self.link.call(&Order::Draw { slot: table as u32, viewer })?;
            frames.push((seat.map(|seat| seat as u32), String::from_utf8_lossy(frame).into()));
        }
        Ok(frames)
    }
}

fn without_text(moment: &Moment) -> Moment {
    let bare = |position: &Position| Position {
        movers: Vec::from_iter(
            position.movers.iter().map(|mover| Mover { moves: String::new(), ..*mover }),
        ),
        views: Vec::new(),
        scores: position.scores.clone(),
        parts: position.parts.clone(),
    };
    Moment { tables: moment.tables.iter().map(bare).collect(), ..Moment::default() }
}

/// Plays a replay's moves through the game itself, and gives the transcript that it makes now. It
/// fails unless the game agrees with the recorded one in every turn.
pub fn transcribe(
    rules: &Rules,
    replay: &Replay,
    text: TextWanted,
    patience: &Patience,
) -> agon_base::Result<Transcript> {
    let mut link = rules.code()?.link(None);
    let settings = rules.info.told_to_agents(&replay.spec.checked_settings(rules)?);
    let mut director = Director::new(&mut *link, &settings, text);
    let mut cursor = Cursor::before_transcript(rules, replay)?;
    let mut transcript = Transcript::default();
    loop {
        let turn = cursor.turn();
        patience.check(turn, replay.outcome.turns)?;
        director.advance(&mut *cursor.game, &replay.spec, &mut transcript)?;
        let [now, then] = [&transcript, &replay.transcript]
            .map(|either| either.moment(turn).as_ref().map(without_text));
        if now != then {
            let why = format!("the game's rules do not give what it records after turn {turn}");
            return Err(agon_base::Error::Invalid(why));
        }
        if !cursor.step(replay, &mut Events::default())? {
            return Ok(transcript);
        }
    }
}
