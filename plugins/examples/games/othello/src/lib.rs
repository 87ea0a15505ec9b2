//! Othello, as a game for Agon.

mod board;

use agon_sdk::Random;
use agon_sdk::game::{AboutGame, BoardStyle, Canvas, Ink, Place, Rules, Serialize, Settings, json};

use board::{Board, SIZE, squares_in};

const PASS: &str = "pass";
const DISCS: [(char, Ink); 2] = [('b', Ink::Black), ('w', Ink::White)];

#[derive(Clone)]
struct Othello {
    board: Board,
    next_seat: usize,
    last_square: Option<usize>,
}

/// Squares are numbered along the rows from the top left, which is a1.
fn name_of(square: usize) -> String {
    format!("{}{}", char::from(b'a' + (square % SIZE) as u8), square / SIZE + 1)
}

fn center_of(square: usize) -> (f64, f64) {
    ((square % SIZE) as f64, (square / SIZE) as f64)
}

impl Rules for Othello {
    /// A square such as "d3", or "pass" for a seat that has none.
    type Move = String;

    fn about() -> AboutGame {
        AboutGame::new("othello").description(
            "Place a disc so that it traps a line of the other colour, which turns over. Black is \
             first, and whoever ends with more discs wins.",
        )
    }

    fn start(_seats: usize, _: &Settings, _: &mut Random) -> Result<Self, String> {
        Ok(Self::OPENING)
    }

    fn to_move(&self) -> Vec<usize> {
        let is_over = self.board.playable(0) | self.board.playable(1) == 0;
        if is_over { Vec::new() } else { vec![self.next_seat] }
    }

    fn moves(&self, seat: usize) -> Vec<String> {
        match self.board.playable(seat) {
            0 => vec![PASS.to_owned()],
            squares => squares_in(squares).map(name_of).collect(),
        }
    }

    fn play(&mut self, seat: usize, chosen: String, _: &mut Random) {
        self.last_square = match *chosen.as_bytes() {
            [column, row] => Some(usize::from(row - b'1') * SIZE + usize::from(column - b'a')),
            _ => None,
        };
        if let Some(square) = self.last_square {
            self.board.place(seat, square);
        }
        self.next_seat = 1 - seat;
    }

    /// Before the end, it says who would win if the game stopped now.
    fn score(&self, seat: usize) -> f64 {
        0.5 + 0.5 * f64::from(self.board.count(seat).cmp(&self.board.count(1 - seat)) as i8)
    }

    fn observe(&self, _seat: usize) -> impl Serialize {
        let sign = |square| self.board.owner(square).map_or('.', |seat| DISCS[seat].0);
        let row = |y: usize| (y * SIZE..(y + 1) * SIZE).map(sign).collect::<String>();
        json!({"board": (0..SIZE).map(row).collect::<Vec<_>>()})
    }

    fn draw(&self, canvas: &mut Canvas<String>, _viewer: Option<usize>) {
        canvas.board((0.0, 0.0), SIZE, SIZE, BoardStyle::Grid);
        for (line, letter) in (0..SIZE).zip('a'..) {
            canvas.text((line as f64, -0.8), Ink::Weak, 0.3, letter);
            canvas.text((-0.8, line as f64), Ink::Weak, 0.3, line + 1);
        }
        for square in 0..SIZE * SIZE {
            match self.board.owner(square) {
                Some(seat) => canvas.piece(center_of(square), DISCS[seat].1, ""),
                None => canvas.click(&name_of(square), &[Place::cell(center_of(square))]),
            }
        }
        if let Some(square) = self.last_square {
            canvas.circle(center_of(square), 0.12, Ink::Seat(1 - self.next_seat));
        }
        let [black, white] = [0, 1].map(|seat| self.board.count(seat));
        canvas.caption(format_args!("Black {black}, White {white}"));
        canvas.bar(0, "Black discs", black.into(), 64.0);
        canvas.bar(1, "White discs", white.into(), 64.0);
    }
}

impl Othello {
    const OPENING: Self = Self { board: Board::OPENING, next_seat: 0, last_square: None };
}

agon_sdk::export_game!(Othello);

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds the positions below a state to the count for each depth.
    fn count_positions(state: &Othello, counts: &mut [u64], random: &mut Random) {
        let [here, deeper @ ..] = counts else { return };
        for seat in state.to_move() {
            for its_move in state.moves(seat) {
                let mut next = state.clone();
                next.play(seat, its_move, random);
                *here += 1;
                count_positions(&next, deeper, random);
            }
        }
    }

    /// They are sequence A124004 of the On-Line Encyclopedia of Integer Sequences.
    #[test]
    fn the_counts_of_positions_to_depth_8_are_the_published_ones() {
        let mut counts = [0; 8];
        count_positions(&Othello::OPENING, &mut counts, &mut Random::from_key([0; 32]));
        assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55_092, 390_216]);
    }

    #[test]
    fn the_shortest_game_leaves_white_no_disc() {
        let (mut state, random) = (Othello::OPENING, &mut Random::from_key([0; 32]));
        for chosen in "e6 f4 e3 f6 g5 d6 e7 f5 c5".split(' ') {
            let seat = state.to_move()[0];
            assert!(state.moves(seat).iter().any(|legal| legal == chosen), "{chosen}");
            state.play(seat, chosen.to_owned(), random);
        }
        assert_eq!((state.to_move(), state.score(0), state.board.count(0)), (vec![], 1.0, 13));
    }
}
