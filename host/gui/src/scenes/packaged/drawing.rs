//! Paints a frame's shapes, or else its text. A frame may come from a stranger's replay.

use std::collections::HashSet;

use agon_base::text;
use agon_games::package::frame::{BoardStyle, Frame, Ink, Shape};
use egui::emath::TSTransform;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::theme::{self, table};
use crate::widgets;

const MOST_SHAPES: usize = 5000;
const MOST_CELLS: u64 = 20_000;
const FURTHEST: f32 = 1e5;
/// Past this many, shapes appear at once, since finding the new ones takes a square of it.
const MOST_FADED: usize = 600;
const LONGEST_TEXT: usize = 20_000;
const LONGEST_LABEL: usize = 80;
/// In points. A board of three cells need not fill a hall's screen with each.
const LARGEST_UNIT: f32 = 130.0;
const CARD: Vec2 = vec2(0.9, 1.3);
const RIM: f32 = 0.12;

pub struct Picture {
    pub frame: Frame,
    pub extent: Rect,
    /// For each shape, whether the turn before lacked it.
    is_new: Vec<bool>,
    /// The pieces of the turn before that this one lacks.
    leaving: Vec<Shape>,
}

impl Picture {
    pub fn new(mut frame: Frame, earlier: Option<Frame>) -> Self {
        keep_within_limits(&mut frame);
        fit_places_to_cards(&mut frame);
        let earlier = earlier.filter(|it| it.shapes.len().max(frame.shapes.len()) <= MOST_FADED);
        let is_new =
            |shape| earlier.as_ref().is_some_and(|earlier| !earlier.shapes.contains(shape));
        let is_new = frame.shapes.iter().map(is_new).collect();
        let mut leaving = earlier.unwrap_or_default();
        leaving
            .shapes
            .retain(|old| matches!(old, Shape::Piece { .. }) && !frame.shapes.contains(old));
        keep_within_limits(&mut leaving);
        let places = frame.clicks.iter().flat_map(|click| &click.places).map(|&at| place_rect(at));
        let extent =
            frame.shapes.iter().map(extent_of).chain(places).fold(Rect::NOTHING, Rect::union);
        Self { frame, extent, is_new, leaving: leaving.shapes }
    }

    /// Fits `extent` into `room`, and gives how the game's coordinates map to the screen.
    pub fn paint(&self, ui: &Ui, room: Rect, extent: Rect, blend: f32) -> TSTransform {
        if self.frame.shapes.is_empty() {
            paint_lines(ui, room, &self.frame.text);
            return TSTransform::new(room.min.to_vec2(), room.size().min_elem());
        }
        let unit =
            (room.size() / extent.size().max(Vec2::splat(0.01))).min_elem().min(LARGEST_UNIT);
        let to_screen =
            TSTransform::new(room.center().to_vec2() - unit * extent.center().to_vec2(), unit);
        let arrived = (3.0 * blend).min(1.0);
        let paint = |shape, opacity| {
            let mut painter = ui.painter().clone();
            painter.multiply_opacity(opacity);
            Brush { ui, painter, to_screen }.shape(shape);
        };
        let is_board = |shape: &&Shape| matches!(shape, Shape::Board { .. });
        let boards = self.frame.shapes.iter().take_while(is_board).count();
        for (index, shape) in self.frame.shapes.iter().enumerate() {
            if index == boards && arrived < 1.0 {
                self.leaving.iter().for_each(|old| paint(old, 1.0 - arrived));
            }
            paint(shape, if self.is_new[index] { arrived } else { 1.0 });
        }
        to_screen
    }
}

pub fn place_rect([x, y, width, height]: [f32; 4]) -> Rect {
    Rect::from_center_size(Pos2::new(x, y), vec2(width, height).abs())
}

/// A card is taller than its cell, and all of it should take a click on that cell.
fn fit_places_to_cards(frame: &mut Frame) {
    let cell_of_card = |shape: &Shape| match *shape {
        Shape::Card { at: [x, y], .. } => Some([x, y, 1.0, 1.0].map(f32::to_bits)),
        _ => None,
    };
    let cells: HashSet<_> = frame.shapes.iter().filter_map(cell_of_card).collect();
    for place in frame.clicks.iter_mut().flat_map(|click| &mut click.places) {
        if cells.contains(&place.map(f32::to_bits)) {
            *place = [place[0], place[1], CARD.x, CARD.y];
        }
    }
}

fn keep_within_limits(frame: &mut Frame) {
    let is_near =
        |rect: Rect| [rect.min, rect.max].iter().all(|at| at.to_vec2().length() < FURTHEST);
    let mut cells = 0_u64;
    frame.shapes.truncate(MOST_SHAPES);
    frame.shapes.retain(|shape| {
        if let Shape::Board { columns, rows, .. } = shape {
            cells = cells.saturating_add(u64::from(*columns.max(&1)) * u64::from(*rows.max(&1)));
            return cells <= MOST_CELLS && is_near(extent_of(shape));
        }
        is_near(extent_of(shape))
    });
    frame.clicks.truncate(MOST_SHAPES);
    let moves = frame.moves.len();
    frame.clicks.retain(|click| {
        let are_near = click.places.iter().all(|&place| is_near(place_rect(place)));
        (click.index as usize) < moves && !click.places.is_empty() && are_near
    });
    frame.text = text::printable(&frame.text.chars().take(LONGEST_TEXT).collect::<String>());
}

fn extent_of(shape: &Shape) -> Rect {
    let around = |at: &[f32; 2], size: Vec2| Rect::from_center_size((*at).into(), size.abs());
    match shape {
        Shape::Board { at, columns, rows, .. } => {
            let size = vec2(*columns as f32, *rows as f32);
            Rect::from_min_size(Pos2::from(*at) - Vec2::splat(0.5), size).expand(RIM)
        }
        Shape::Piece { at, .. } => around(at, Vec2::splat(1.0)),
        Shape::Card { at, .. } => around(at, CARD + Vec2::splat(0.1)),
        Shape::Text { at, text, size, .. } => {
            let letters = text.chars().take(LONGEST_LABEL).count() as f32;
            around(at, vec2(0.62 * letters, 1.4) * *size)
        }
        Shape::Rect { at, size, .. } => around(at, (*size).into()),
        Shape::Circle { at, radius, .. } => around(at, Vec2::splat(2.0 * radius)),
        Shape::Line { from, to, .. } => {
            Rect::from_two_pos((*from).into(), (*to).into()).expand(0.05)
        }
    }
}

/// In a type that keeps columns straight, as large as fits.
fn paint_lines(ui: &Ui, room: Rect, lines: &str) {
    let (painter, ink) = (ui.painter().with_clip_rect(room), theme::of(ui).text);
    let set = |size: f32, width: f32| {
        painter.layout(lines.trim_end().to_owned(), FontId::monospace(size), ink, width)
    };
    let fit =
        (room.size() / set(theme::BODY, f32::INFINITY).size().max(Vec2::splat(1.0))).min_elem();
    let galley = set((0.96 * theme::BODY * fit).floor().clamp(9.0, 30.0), room.width());
    let corner =
        Align2::CENTER_CENTER.align_size_within_rect(galley.size(), room).min.max(room.min);
    painter.galley(corner, galley, ink);
    widgets::describe(ui, room, "position", lines);
}

struct Brush<'a> {
    ui: &'a Ui,
    painter: Painter,
    to_screen: TSTransform,
}

impl Brush<'_> {
    fn shape(&self, shape: &Shape) {
        let (unit, color) = (self.to_screen.scaling, |ink: &Ink| table::color(self.ui, *ink));
        let point = |at: &[f32; 2]| self.to_screen * Pos2::from(*at);
        match shape {
            Shape::Board { columns, rows, style, .. } => {
                self.board(self.to_screen * extent_of(shape), [*columns, *rows], *style);
            }
            Shape::Piece { at, color: ink, label } => self.piece(point(at), color(ink), label),
            Shape::Card { at, color, label } => self.card(point(at), *color, label.as_deref()),
            Shape::Text { at, color: ink, text, size } => {
                self.write(point(at), text, size.abs() * unit, f32::INFINITY, color(ink));
            }
            Shape::Rect { color: ink, .. } => {
                self.painter.rect_filled(
                    self.to_screen * extent_of(shape),
                    0.05 * unit,
                    color(ink),
                );
            }
            Shape::Circle { at, color: ink, radius } => {
                self.painter.circle_filled(point(at), radius.abs() * unit, color(ink));
            }
            Shape::Line { from, to, color: ink } => {
                let stroke = Stroke::new((0.07 * unit).max(1.0), color(ink));
                self.painter.line_segment([point(from), point(to)], stroke);
            }
        }
    }

    fn board(&self, whole: Rect, [columns, rows]: [u32; 2], style: BoardStyle) {
        let (unit, palette) = (self.to_screen.scaling, theme::of(self.ui));
        let ground = match style {
            BoardStyle::Holes => table::RACK,
            BoardStyle::Checkered => table::SQUARES[1].lerp_to_gamma(table::BLACK, 0.45),
            _ => table::FELT_LINE,
        };
        self.painter.rect_filled(whole.translate(vec2(0.0, 4.0)), 0.16 * unit, palette.shadow);
        self.painter.rect_filled(whole, 0.16 * unit, ground);
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let corner = whole.min + unit * vec2(x as f32 + RIM, y as f32 + RIM);
            let cell = Rect::from_min_size(corner, Vec2::splat(unit));
            match style {
                BoardStyle::Holes => {
                    self.painter.circle_filled(cell.center(), 0.43 * unit, palette.stage)
                }
                BoardStyle::Checkered => {
                    self.painter.rect_filled(cell, 0, table::SQUARES[(x + y) as usize % 2])
                }
                _ => self.painter.rect_filled(cell.shrink((0.02 * unit).max(0.5)), 0, table::FELT),
            };
        }
    }

    fn piece(&self, center: Pos2, color: Color32, label: &str) {
        let (radius, ink) = (0.4 * self.to_screen.scaling, table::on(color));
        let shadow = theme::of(self.ui).shadow;
        self.painter.circle_filled(center + vec2(0.0, 0.08 * radius), radius, shadow);
        self.painter.circle(center, radius, color, (1.0, color.lerp_to_gamma(ink, 0.35)));
        self.painter.circle_stroke(
            center,
            0.76 * radius,
            (0.06 * radius, color.lerp_to_gamma(ink, 0.14)),
        );
        self.write(center, label, 0.95 * radius, 1.5 * radius, ink);
    }

    fn card(&self, center: Pos2, ink: Ink, label: Option<&str>) {
        let unit = self.to_screen.scaling;
        let (card, corners) = (Rect::from_center_size(center, CARD * unit), 0.09 * unit);
        let palette = theme::of(self.ui);
        self.painter.rect_filled(card.translate(vec2(0.0, 0.04 * unit)), corners, palette.shadow);
        self.painter.rect(card, corners, table::WHITE, (1.0, palette.weak), StrokeKind::Inside);
        match label {
            Some(label) => {
                self.write(center, label, 0.42 * unit, 0.78 * unit, table::on_card(self.ui, ink))
            }
            None => {
                self.painter.rect_filled(card.shrink(0.07 * unit), 0.5 * corners, table::CARD_BACK);
                let line = (0.02 * unit, table::CARD_BACK.lerp_to_gamma(table::WHITE, 0.5));
                self.painter.rect_stroke(
                    card.shrink(0.16 * unit),
                    0.5 * corners,
                    line,
                    StrokeKind::Inside,
                );
            }
        }
    }

    /// A label that is wider than `width` is set smaller.
    fn write(&self, center: Pos2, label: &str, size: f32, width: f32, ink: Color32) {
        let label = text::one_line(label, LONGEST_LABEL);
        let size = size.min(width / (0.62 * label.chars().count().max(1) as f32));
        // Each size of a font is rasterised anew.
        if size >= 4.0 && !label.is_empty() {
            let font = theme::strong(size.min(120.0).round());
            self.painter.text(center, Align2::CENTER_CENTER, label, font, ink);
        }
    }
}
