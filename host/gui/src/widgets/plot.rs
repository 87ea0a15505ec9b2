//! A plot with one line for each seat.

use egui::{Align2, Pos2, Rect, Ui, vec2};

use crate::theme;

pub struct Plot<'a> {
    ui: &'a Ui,
    area: Rect,
    /// The values at the area's bottom left and top right.
    range: Rect,
}

impl<'a> Plot<'a> {
    /// `area` is for the lines. The scale's labels go to the left of it and below it.
    pub fn new(ui: &'a Ui, area: Rect, range: Rect) -> Self {
        Self { ui, area, range }
    }

    pub fn level(&self, y: f32) {
        let start = self.place([self.range.left(), y]);
        self.ui.painter().hline(self.area.x_range(), start.y, (1.0, theme::of(self.ui).border));
        self.label(start - vec2(7.0, 0.0), Align2::RIGHT_CENTER, y);
    }

    pub fn tick(&self, x: f32) {
        self.label(self.place([x, self.range.min.y]) + vec2(0.0, 7.0), Align2::CENTER_TOP, x);
    }

    /// It ends in the seat's number, so that colour is not the only signal.
    pub fn line(&self, seat: usize, values: impl Iterator<Item = [f32; 2]>) {
        let points: Vec<Pos2> = values.map(|value| self.place(value)).collect();
        let (palette, painter) = (theme::of(self.ui), self.ui.painter());
        let Some(&end) = points.last() else { return };
        painter.line(points, (2.0, palette.seat(seat)));
        painter.circle_filled(end, 6.5, palette.seat(seat));
        painter.text(end, Align2::CENTER_CENTER, seat + 1, theme::strong(9.5), palette.on_color);
    }

    fn place(&self, value: [f32; 2]) -> Pos2 {
        let share = (Pos2::from(value) - self.range.min) / self.range.size();
        self.area.lerp_inside(vec2(share.x, 1.0 - share.y))
    }

    fn label(&self, at: Pos2, anchor: Align2, value: f32) {
        let (font, color) = (theme::font(theme::SMALL - 1.0), theme::of(self.ui).weak);
        self.ui.painter().text(at, anchor, (value * 10.0).round() / 10.0, font, color);
    }
}
