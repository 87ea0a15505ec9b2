//! The bundled dilemma agents, each in its own sandbox, against results from Axelrod.

use std::any::Any;
use std::collections::BTreeMap;

use agon_base::Cancel;
use agon_builtin::catalog;
use agon_engine::roster::Roster;
use agon_engine::{Engine, Settings};
use agon_games::dilemma::Dilemma;
use agon_games::dilemma::protocol::Play;
use agon_games::{Events, Seed, wire};
use agon_referee::{Briefing, Cursor, Recording, Replay, Report, Seat, Stop};

use crate::support::{Home, repository};

type Row = BTreeMap<String, String>;

const SIDES: [&str; 2] = ["a", "b"];

fn rows(file: &str) -> Vec<Row> {
    let reader = csv::Reader::from_path(repository("tests/data/dilemma").join(file));
    reader.expect("the file opens").deserialize().collect::<Result<_, _>>().expect("it is CSV")
}

struct Arena {
    engine: Engine,
    roster: Roster,
    _home: Home,
}

impl Arena {
    fn new() -> Self {
        let home = Home::new();
        let engine = home.engine();
        Self {
            roster: Roster::bundled(&engine).expect("the bundled agents load"),
            engine,
            _home: home,
        }
    }

    /// Plays the row's pair, with its flips if it has any.
    fn play(&self, row: &Row, games: u32, rounds: u32) -> agon_base::Result<Replay> {
        let (games, rounds) = (games.to_string(), rounds.to_string());
        let changes = [("games", &*games), ("rounds", &*rounds), ("spread", "0")];
        let settings = Settings::new(&catalog().latest("dilemma")?, changes)?;
        let entrants = SIDES.iter().map(|&side| self.roster.entrant("dilemma", &row[side]));
        let prepared =
            self.roster.prepare(&settings, Seed(1), entrants.collect::<Result<_, _>>()?)?;

        let never = Cancel::default();
        let seats = prepared.seats(&self.engine, None, &never)?.into_iter().flatten().zip(SIDES);
        let seats = seats.map(|(seat, side)| {
            let flips = row.get(&format!("flips_{side}")).map_or("", String::as_str).chars();
            Box::new(Noisy { seat, flips }) as Box<dyn Seat>
        });
        Ok(agon_referee::play(
            &prepared.rules,
            prepared.spec.clone(),
            seats.collect(),
            Recording::Actions,
            &mut |_| {},
        )?)
    }

    fn check_move_for_move(&self, row: &Row, rounds: u32) -> agon_base::Result<()> {
        let replay = self.play(row, 1, rounds)?;
        let (mut cursor, mut moves) = (
            Cursor::start(&*catalog().rules_of(&replay.spec)?, &replay)?,
            [String::new(), String::new()],
        );
        while cursor.advance(&replay, &mut Events::default())? {
            let game: &Dilemma =
                (cursor.game() as &dyn Any).downcast_ref().expect("it is the dilemma");
            for (moves, play) in
                moves.iter_mut().zip(game.last_round().expect("one was played").plays)
            {
                moves.push(if play == Play::Give { 'C' } else { 'D' });
            }
        }
        for (seat, side) in SIDES.into_iter().enumerate() {
            assert_eq!(moves[seat], row[&format!("moves_{side}")], "{row:?}");
            let total = (replay.outcome.seats[seat].score * f64::from(rounds)).round();
            assert_eq!(total.to_string(), row[&format!("score_{side}")], "{row:?}");
        }
        Ok(())
    }
}

/// Applies recorded noise to a seat's plays. To the agent it is no different from the rules' own.
struct Noisy<'a> {
    seat: Box<dyn Seat + 'a>,
    flips: std::str::Chars<'a>,
}

impl Seat for Noisy<'_> {
    fn begin(&mut self, briefing: Briefing, report: &mut Report) -> Result<(), Stop> {
        self.seat.begin(briefing, report)
    }

    fn post(&mut self, observation: &[u8], asked: bool) {
        self.seat.post(observation, asked);
    }

    fn collect(&mut self, report: &mut Report) -> Result<(), Stop> {
        self.seat.collect(report)?;
        if let Some(play) = wire::decode::<Play>(&report.action)
            && self.flips.next() == Some('1')
        {
            report.action = wire::encode(&play.opposite());
        }
        Ok(())
    }
}

#[test]
fn all_deterministic_pairs_match_move_for_move() {
    let (arena, rows) = (Arena::new(), rows("pairs.csv"));
    assert_eq!(rows.len(), 361);
    rows.iter().for_each(|row| arena.check_move_for_move(row, 18).unwrap());
}

#[test]
fn noisy_games_match_move_for_move() {
    let (arena, rows) = (Arena::new(), rows("noisy.csv"));
    assert_eq!(rows.len(), 57);
    rows.iter().for_each(|row| arena.check_move_for_move(row, 60).unwrap());
}

#[test]
fn stochastic_means_agree_within_four_standard_errors() {
    const GAMES: u32 = 50;
    let (arena, rows) = (Arena::new(), rows("stochastic.csv"));
    assert_eq!(rows.len(), 25);
    for row in &rows {
        let number = |column: &str| row[column].parse::<f64>().unwrap();
        let outcome = arena.play(row, GAMES, number("rounds") as u32).unwrap().outcome;
        for (seat, side) in outcome.seats.iter().zip(SIDES) {
            // Our games vary as theirs do, so our error is theirs scaled to fewer games.
            let combined = number(&format!("se_{side}"))
                * (1.0 + number("repetitions") / f64::from(GAMES)).sqrt();
            let gap = (seat.score - number(&format!("mean_{side}"))).abs();
            assert!(gap <= 4.0 * combined + 1e-9, "{side} scores {} in {row:?}", seat.score);
        }
    }
}
