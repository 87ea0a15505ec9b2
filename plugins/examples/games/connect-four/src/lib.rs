//! Connect Four, as a game for Agon.

use agon_sdk::game::{AboutGame, BoardStyle, Canvas, Ink, Place, Rules, Serialize, Settings, json};
use agon_sdk::{Param, Random};

#[derive(Clone)]
struct ConnectFour {
    rows: usize,
    /// Each column has the seats whose discs are in it, from the bottom up.
    board: Vec<Vec<usize>>,
    next_seat: usize,
    /// The two ends of the line that has won.
    winning_line: Option<[(i32, i32); 2]>,
}

impl ConnectFour {
    fn disc_at(&self, (x, y): (i32, i32)) -> Option<usize> {
        self.board.get(usize::try_from(x).ok()?)?.get(usize::try_from(y).ok()?).copied()
    }

    /// The last of the seat's discs that follow this cell in one direction.
    fn end_of_run(&self, seat: usize, (mut x, mut y): (i32, i32), dx: i32, dy: i32) -> (i32, i32) {
        while self.disc_at((x + dx, y + dy)) == Some(seat) {
            (x, y) = (x + dx, y + dy);
        }
        (x, y)
    }
}

impl Rules for ConnectFour {
    /// A column, from 0.
    type Move = usize;

    fn about() -> AboutGame {
        AboutGame::new("connect-four")
            .description(
                "Take turns to drop a disc into a column. The first with four in a line wins.",
            )
            .setting(Param::integer("columns", 7, 4..=12, "Columns of the board"))
            .setting(Param::integer("rows", 6, 4..=12, "Rows of the board"))
    }

    fn start(_seats: usize, settings: &Settings, _: &mut Random) -> Result<Self, String> {
        let board = vec![Vec::new(); settings.get("columns")];
        Ok(Self { rows: settings.get("rows"), board, next_seat: 0, winning_line: None })
    }

    fn to_move(&self) -> Vec<usize> {
        let is_full = self.board.iter().all(|column| column.len() == self.rows);
        if is_full || self.winning_line.is_some() { Vec::new() } else { vec![self.next_seat] }
    }

    fn moves(&self, _seat: usize) -> Vec<usize> {
        (0..self.board.len()).filter(|&x| self.board[x].len() < self.rows).collect()
    }

    fn play(&mut self, seat: usize, column: usize, _: &mut Random) {
        let cell = (column as i32, self.board[column].len() as i32);
        self.board[column].push(seat);
        self.next_seat = 1 - seat;
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let from = self.end_of_run(seat, cell, -dx, -dy);
            let to = self.end_of_run(seat, cell, dx, dy);
            if (to.0 - from.0).max(to.1 - from.1) >= 3 {
                self.winning_line = Some([from, to]);
            }
        }
    }

    fn score(&self, seat: usize) -> f64 {
        match self.winning_line {
            None => 0.5,
            Some(_) if seat == self.next_seat => 0.0,
            Some(_) => 1.0,
        }
    }

    fn observe(&self, _seat: usize) -> impl Serialize {
        json!({"board": self.board})
    }

    fn describe(&self, _seat: usize, column: &usize) -> String {
        format!("column {}", column + 1)
    }

    fn draw(&self, canvas: &mut Canvas<usize>, _viewer: Option<usize>) {
        let (rows, bottom) = (self.rows as f64, self.rows as f64 - 1.0);
        canvas.board((0.0, 0.0), self.board.len(), self.rows, BoardStyle::Holes);
        for (x, column) in self.board.iter().enumerate() {
            canvas.click(&x, &[Place::area((x as f64, bottom / 2.0), (1.0, rows))]);
            for (y, &seat) in column.iter().enumerate() {
                canvas.piece((x as f64, bottom - y as f64), Ink::Seat(seat), seat + 1);
            }
        }
        if let Some(ends) = self.winning_line {
            let [from, to] = ends.map(|(x, y)| (f64::from(x), bottom - f64::from(y)));
            canvas.line(from, to, Ink::Text);
        }
    }
}

agon_sdk::export_game!(ConnectFour);
