//! What an agent can do besides answering: draw random numbers, and show its thinking.

use std::fmt::Display;

use agon_abi::record::{self, Drawing, Shape, Watch, kind};
use agon_games::Random;

/// Passed to every call of an agent. The debug calls format nothing when nobody records them.
pub struct Context {
    random: Random,
    recording: bool,
    /// Debug records of the current call, other than the log.
    pub(crate) shown: Vec<(u32, Vec<u8>)>,
    /// A test keeps log lines here. In a match they are printed, so that they survive a crash and
    /// stay in order with the agent's own printing.
    pub(crate) kept_log: Option<Vec<String>>,
}

impl Context {
    pub(crate) fn new(seed: [u8; 32], recording: bool) -> Self {
        Self { random: Random::from_key(seed), recording, shown: Vec::new(), kept_log: None }
    }

    /// This seat's random source. The same match seed gives the same values.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Whether debug output is kept. Use it to skip costly debug work, never to choose an action.
    pub fn is_recording(&self) -> bool {
        self.recording
    }

    /// Adds a line to the log. Pass `format_args!(..)` to put off the formatting.
    pub fn log(&mut self, line: impl Display) {
        match &mut self.kept_log {
            Some(lines) => lines.push(line.to_string()),
            None if self.recording => println!("{line}"),
            None => {}
        }
    }

    /// Shows a named value in the inspector for this turn.
    pub fn watch(&mut self, name: &str, value: impl Display) {
        self.show(kind::WATCH, || {
            record::encode(&Watch { name: name.to_owned(), value: value.to_string() })
        });
    }

    /// Draws over the scene for this turn, in the game's coordinates.
    pub fn draw(&mut self, color: Color) -> Painter<'_> {
        Painter { context: self, color }
    }

    pub(crate) fn show(&mut self, kind: u32, encode: impl FnOnce() -> Vec<u8>) {
        if self.recording {
            self.shown.push((kind, encode()));
        }
    }
}

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

#[expect(missing_docs, reason = "the names are the documentation")]
impl Color {
    pub const WHITE: Self = Self([255, 255, 255, 255]);
    pub const GRAY: Self = Self([140, 145, 160, 255]);
    pub const RED: Self = Self([240, 80, 80, 255]);
    pub const YELLOW: Self = Self([245, 210, 70, 255]);
    pub const GREEN: Self = Self([80, 210, 120, 255]);
    pub const CYAN: Self = Self([70, 215, 230, 255]);
    pub const BLUE: Self = Self([90, 150, 250, 255]);
}

/// Draws shapes in one colour. Points are `(x, y)`.
pub struct Painter<'a> {
    context: &'a mut Context,
    color: Color,
}

impl Painter<'_> {
    /// A straight line.
    pub fn line(&mut self, from: (f64, f64), to: (f64, f64)) {
        self.add(|| Shape::Line { from: point(from), to: point(to) });
    }

    /// The outline of a circle.
    pub fn circle(&mut self, center: (f64, f64), radius: f64) {
        self.add(|| Shape::Circle { center: point(center), radius: radius as f32 });
    }

    /// The outline of a rectangle between two opposite corners.
    pub fn rect(&mut self, min: (f64, f64), max: (f64, f64)) {
        self.add(|| Shape::Rect { min: point(min), max: point(max) });
    }

    /// A label centred on a point.
    pub fn text(&mut self, at: (f64, f64), text: impl Display) {
        self.add(|| Shape::Text { at: point(at), text: text.to_string() });
    }

    fn add(&mut self, shape: impl FnOnce() -> Shape) {
        let color = self.color.0;
        self.context.show(kind::DRAW, || record::encode(&Drawing { color, shape: shape() }));
    }
}

fn point((x, y): (f64, f64)) -> [f32; 2] {
    [x as f32, y as f32]
}
