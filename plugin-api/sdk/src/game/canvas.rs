//! What a game draws on.

use std::fmt::Display;

use agon_games::package::frame::{Bar, BoardStyle, Click, Frame, Ink, Shape};

/// A cell of a board is one unit wide, `y` grows downwards, and everything is placed by its centre.
/// The window scales the whole drawing to fit.
pub struct Canvas<Move> {
    pub(super) frame: Frame,
    /// The viewer's.
    pub(super) legal_moves: Vec<Move>,
}

/// Somewhere to click.
#[derive(Clone, Copy, Debug)]
pub struct Place([f32; 4]);

impl Place {
    /// One unit square, as a cell of a board is.
    pub fn cell(at: (f64, f64)) -> Self {
        Self::area(at, (1.0, 1.0))
    }

    /// A rectangle of this width and height.
    pub fn area(at: (f64, f64), size: (f64, f64)) -> Self {
        let ([x, y], [width, height]) = (pair(at), pair(size));
        Self([x, y, width, height])
    }
}

impl<Move: PartialEq> Canvas<Move> {
    /// A board whose top left cell is at `at`.
    pub fn board(&mut self, at: (f64, f64), columns: usize, rows: usize, style: BoardStyle) {
        let (columns, rows) = (columns as u32, rows as u32);
        self.frame.shapes.push(Shape::Board { at: pair(at), columns, rows, style });
    }

    /// A round piece that fits a cell. Its label may be empty.
    pub fn piece(&mut self, at: (f64, f64), color: Ink, label: impl Display) {
        self.frame.shapes.push(Shape::Piece { at: pair(at), color, label: label.to_string() });
    }

    /// A card that is 0.9 wide and 1.3 high. With no label, it lies face down.
    pub fn card(&mut self, at: (f64, f64), color: Ink, label: Option<&str>) {
        self.frame.shapes.push(Shape::Card {
            at: pair(at),
            color,
            label: label.map(str::to_owned),
        });
    }

    /// A line of text, with letters that are `size` high. 0.4 suits a board.
    pub fn text(&mut self, at: (f64, f64), color: Ink, size: f64, text: impl Display) {
        let (text, size) = (text.to_string(), size as f32);
        self.frame.shapes.push(Shape::Text { at: pair(at), color, text, size });
    }

    /// A filled rectangle of this width and height.
    pub fn rect(&mut self, at: (f64, f64), size: (f64, f64), color: Ink) {
        self.frame.shapes.push(Shape::Rect { at: pair(at), color, size: pair(size) });
    }

    /// A filled circle.
    pub fn circle(&mut self, at: (f64, f64), radius: f64, color: Ink) {
        self.frame.shapes.push(Shape::Circle { at: pair(at), color, radius: radius as f32 });
    }

    /// A straight line.
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64), color: Ink) {
        self.frame.shapes.push(Shape::Line { from: pair(from), to: pair(to), color });
    }

    /// A stat bar beside a seat's name, which is full at `most`.
    pub fn bar(&mut self, seat: usize, label: &str, value: f64, most: f64) {
        self.frame.bars.push(Bar { seat, label: label.to_owned(), value, most });
    }

    /// A line above the drawing.
    pub fn caption(&mut self, caption: impl Display) {
        self.frame.caption = caption.to_string();
    }

    /// The state as lines of text, for a game that draws nothing else.
    pub fn lines(&mut self, text: impl Display) {
        self.frame.text = text.to_string();
    }

    /// Lets a person make a move by clicking these places in order. It does nothing unless the move
    /// is legal for the viewer. A move with no places is a button.
    pub fn click(&mut self, its_move: &Move, places: &[Place]) {
        if let Some(index) = self.legal_moves.iter().position(|legal| legal == its_move) {
            let places = places.iter().map(|place| place.0).collect();
            self.frame.clicks.push(Click { index: index as u32, places });
        }
    }
}

fn pair((x, y): (f64, f64)) -> [f32; 2] {
    [x as f32, y as f32]
}
