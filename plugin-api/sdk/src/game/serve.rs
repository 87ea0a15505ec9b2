//! What [`export_game!`](crate::export_game!) expands to: a game that answers the host's orders.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use agon_abi::export::{Emit, Instance, Library};
use agon_abi::record::kind;
use agon_games::package::frame::Frame;
use agon_games::package::{Mover, Order, Position};
use agon_games::{Random, Values, wire};
use serde::Serialize;

use super::{Canvas, Rules, Settings};

/// Makes this library a game, natively or as WebAssembly. Its agents go in libraries of their own.
#[macro_export]
macro_rules! export_game {
    ($rules:ty $(,)?) => {
        $crate::export_library!($crate::game::serve::GameLibrary<$rules>);
    };
}

pub struct GameLibrary<R>(PhantomData<R>);

impl<R: Rules> Library for GameLibrary<R> {
    fn describe(emit: Emit) {
        emit(kind::GAME, to_json(&R::about().0).as_bytes());
    }

    fn create(_: u32, _: &[u8], _: Emit) -> Option<Box<dyn Instance>> {
        Some(Box::new(Slots::<R> { states: BTreeMap::new(), seats: 0, reply: Vec::new() }))
    }
}

struct Slots<R> {
    states: BTreeMap<u32, R>,
    seats: usize,
    reply: Vec<u8>,
}

impl<R: Rules> Instance for Slots<R> {
    fn decide(&mut self, _: bool, order: &[u8], emit: Emit) {
        self.reply.clear();
        match self.obey(wire::decode(order).expect("the host speaks the game's protocol version")) {
            Ok(()) => emit(kind::ACTION, &self.reply),
            Err(why) => emit(kind::REFUSAL, why.as_bytes()),
        }
    }
}

impl<R: Rules> Slots<R> {
    fn obey(&mut self, order: Order) -> Result<(), String> {
        match order {
            Order::Start { slot, key, seats, settings } => {
                self.seats = seats as usize;
                let settings = Settings(Values(settings.into_iter().collect()));
                let state = R::start(self.seats, &settings, &mut Random::from_key(key))?;
                wire::write(&position(&state, self.seats, None), &mut self.reply);
                self.states.insert(slot, state);
            }
            Order::Play { from, to, key, moves, viewer } => {
                if from != to {
                    self.states.insert(to, self.states[&from].clone());
                }
                let state = self.states.get_mut(&to).expect("the host has filled the slot");
                let chosen = chosen(state, &moves)?;
                state.play_all(chosen, &mut Random::from_key(key));
                wire::write(&position(state, self.seats, viewer), &mut self.reply);
            }
            Order::PlayOut { from, key, most_turns } => {
                let mut state = self.states[&from].clone();
                let turns = play_out(&mut state, &mut Random::from_key(key), most_turns)?;
                wire::write(&(scores(&state, self.seats), turns), &mut self.reply);
            }
            Order::Name { slot, moves } => {
                let state = &self.states[&slot];
                let chosen = chosen(state, &moves)?;
                let words = chosen.iter().map(|(seat, its_move)| state.describe(*seat, its_move));
                wire::write(&words.collect::<Vec<_>>(), &mut self.reply);
            }
            Order::Draw { slot, viewer } => {
                let frame = frame(&self.states[&slot], viewer.map(|seat| seat as usize));
                self.reply = to_json(&frame).into_bytes();
            }
        }
        Ok(())
    }
}

fn movers(state: &impl Rules) -> Vec<usize> {
    let mut seats = state.to_move();
    seats.sort_unstable();
    seats
}

fn scores(state: &impl Rules, seats: usize) -> Vec<f64> {
    (0..seats).map(|seat| state.score(seat)).collect()
}

fn chosen<R: Rules>(state: &R, indices: &[u32]) -> Result<Vec<(usize, R::Move)>, String> {
    let pick = |(seat, &index): (usize, &u32)| {
        let its_move = state.moves(seat).into_iter().nth(index as usize);
        Ok((seat, its_move.ok_or("`moves` gave two different lists for one state")?))
    };
    movers(state).into_iter().zip(indices).map(pick).collect()
}

fn position(state: &impl Rules, seats: usize, viewer: Option<u32>) -> Position {
    let mover = |seat: usize| {
        // The host says what is wrong with a seat that the game does not have.
        let moves = if seat < seats { state.moves(seat) } else { Vec::new() };
        Mover { seat: seat as u32, count: moves.len() as u32, moves: to_json(&moves) }
    };
    let movers: Vec<Mover> = movers(state).into_iter().map(mover).collect();
    let viewers = match viewer {
        Some(seat) => vec![seat],
        None => movers.iter().filter(|mover| mover.count > 0).map(|mover| mover.seat).collect(),
    };
    let views = viewers.into_iter().map(|seat| to_json(&state.observe(seat as usize))).collect();
    let mut parts = Vec::new();
    if movers.is_empty() && viewer.is_none() {
        let owned = |(name, value): (&str, f64)| (name.to_owned(), value);
        parts.extend(
            (0..seats).map(|seat| state.score_parts(seat).into_iter().map(owned).collect()),
        );
    }
    Position { movers, views, scores: scores(state, seats), parts }
}

fn play_out(state: &mut impl Rules, random: &mut Random, most_turns: u32) -> Result<u32, String> {
    for turn in 0..most_turns {
        let mut chosen = Vec::new();
        for seat in movers(state) {
            let its_move = random.pick(&state.moves(seat)).cloned();
            let stuck = || format!("`to_move` names seat {seat}, and `moves` gives it none");
            chosen.push((seat, its_move.ok_or_else(stuck)?));
        }
        if chosen.is_empty() {
            return Ok(turn);
        }
        state.play_all(chosen, random);
    }
    Ok(most_turns)
}

fn frame<R: Rules>(state: &R, viewer: Option<usize>) -> Frame {
    let mut canvas = Canvas { frame: Frame::default(), legal_moves: Vec::new() };
    if let Some(seat) = viewer.filter(|seat| state.to_move().contains(seat)) {
        canvas.legal_moves = state.moves(seat);
        let words = canvas.legal_moves.iter().map(|legal| state.describe(seat, legal));
        canvas.frame.moves = words.collect();
    }
    state.draw(&mut canvas, viewer);
    canvas.frame
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value)
        .expect("a move or an observation must be something that JSON holds")
}
