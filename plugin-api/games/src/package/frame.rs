//! A game's drawing of one state. Replays store it as JSON, so keys and kinds may only be added.
//!
//! A cell of a board is one unit wide, `y` grows downwards, and everything is placed by its centre.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    /// Later ones cover earlier ones.
    pub shapes: Vec<Shape>,
    pub bars: Vec<Bar>,
    /// A line above the drawing.
    pub caption: String,
    /// The state as lines of text, shown if there are no shapes.
    pub text: String,
    /// Words for each of the viewer's legal moves.
    pub moves: Vec<String>,
    pub clicks: Vec<Click>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Shape {
    /// `at` is the centre of its first cell.
    Board {
        at: [f32; 2],
        columns: u32,
        rows: u32,
        style: BoardStyle,
    },
    Piece {
        at: [f32; 2],
        color: Ink,
        label: String,
    },
    /// With no label, it lies face down.
    Card {
        at: [f32; 2],
        color: Ink,
        label: Option<String>,
    },
    Text {
        at: [f32; 2],
        color: Ink,
        text: String,
        size: f32,
    },
    Rect {
        at: [f32; 2],
        color: Ink,
        size: [f32; 2],
    },
    Circle {
        at: [f32; 2],
        color: Ink,
        radius: f32,
    },
    Line {
        from: [f32; 2],
        to: [f32; 2],
        color: Ink,
    },
}

/// How a board's cells look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BoardStyle {
    /// Squares with lines between them.
    Grid,
    /// Light and dark squares, as in chess.
    Checkered,
    /// A round hole in each, as in Connect Four.
    Holes,
}

/// One of the theme's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ink {
    /// The colour that this seat has everywhere in the window.
    Seat(usize),
    /// As ordinary writing.
    Text,
    /// A faint grey.
    Weak,
    /// Gold, for what should stand out.
    Accent,
    /// Green.
    Good,
    /// Red.
    Bad,
    /// Black in both themes.
    Black,
    /// White in both themes.
    White,
}

/// A stat bar beside a seat's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub seat: usize,
    pub label: String,
    pub value: f64,
    pub most: f64,
}

/// A person makes a move by clicking these places in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Click {
    /// Its place among the frame's moves.
    pub index: u32,
    /// Each is a centre, a width and a height.
    pub places: Vec<[f32; 4]>,
}
