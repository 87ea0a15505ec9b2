//! A tuning's plot: a line with its intervals, or a heat map.

use agon_base::text;
use agon_workbench::tune::{Candidate, Method, Range, ScoreScale, TuningState};
use egui::{Align2, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::{render, theme, widgets};

const HEIGHT: f32 = 280.0;
/// For the labels to the left of the plot, and below it.
const LEFT_ROOM: f32 = 56.0;
const BOTTOM_ROOM: f32 = 42.0;
const TOP_ROOM: f32 = 24.0;
const LABEL_WIDTH: f32 = 46.0;
const LEVELS: u8 = 4;

pub fn show(ui: &mut Ui, state: &TuningState) {
    let Some(scale) = state.scale() else { return };
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let area = Rect::from_min_max(
        whole.min + vec2(LEFT_ROOM, TOP_ROOM),
        whole.max - vec2(0.0, BOTTOM_ROOM),
    );
    let chart = Chart { ui, state, scale, area };
    let first = &*state.dimensions[0].key;
    let (up, across, legend) = if let Some(rows) = state.heat_map() {
        chart.heat_map(&rows);
        let defaults = state.defaults.mean_score().map(text::score).unwrap_or_default();
        let legend = format!("Mean scores; the best is outlined. The defaults score {defaults}.");
        (first, &*state.dimensions[1].key, legend)
    } else {
        chart.line();
        let (across, whose) = match state.method {
            Method::Sweep => (first, "Mean scores"),
            Method::CrossEntropy => ("generation", "Mean scores of the search's centre"),
        };
        ("score", across, format!("{whose}, with 95% intervals. The dashed line is the defaults'."))
    };
    chart.label((whole.left_top(), Align2::LEFT_TOP), whole.width(), up);
    chart.label(
        (pos2(area.center().x, whole.bottom()), Align2::CENTER_BOTTOM),
        area.width(),
        across,
    );
    let legend = widgets::weak(ui, legend);
    render::chart::save_button_ui(ui, whole.union(legend.rect), "tuning plot");
}

struct Chart<'a> {
    ui: &'a Ui,
    state: &'a TuningState,
    scale: ScoreScale,
    area: Rect,
}

impl Chart<'_> {
    fn line(&self) {
        let (palette, painter, area) = (theme::of(self.ui), self.ui.painter(), self.area);
        let y_of = |score: f64| area.bottom() - area.height() * self.scale.position(score) as f32;
        for level in 0..=LEVELS {
            let ScoreScale { low, high } = self.scale;
            let score = low + (high - low) * f64::from(level) / f64::from(LEVELS);
            painter.hline(area.x_range(), y_of(score), (1.0, palette.border));
            self.left_label(y_of(score), &text::score(score));
        }
        if let Some(default) = self.state.defaults.mean_score() {
            let ends = [area.left(), area.right()].map(|x| pos2(x, y_of(default)));
            painter.extend(Shape::dashed_line(&ends, (1.5, palette.weak), 6.0, 4.0));
        }

        let curve = self.state.curve();
        let points: Vec<(Pos2, &Candidate)> = (curve.iter().enumerate())
            .filter_map(|(index, candidate)| {
                let x = self.x_of(self.position_of(index, candidate));
                Some((pos2(x, y_of(candidate.mean_score()?)), *candidate))
            })
            .collect();
        let color = palette.seat(0);
        // Words have no order, so no line joins them.
        let is_listed = matches!(self.state.dimensions[0].range, Range::Listed { .. });
        if self.state.method != Method::Sweep || !is_listed {
            painter.line(points.iter().map(|(point, _)| *point).collect(), (2.0, color));
        }
        for (index, &(point, candidate)) in points.iter().enumerate() {
            if let Some([low, high]) = candidate.interval() {
                painter.vline(point.x, y_of(high)..=y_of(low), (3.0, color.gamma_multiply(0.4)));
            }
            painter.circle_filled(
                point,
                3.5,
                if candidate.faults > 0 { palette.bad } else { color },
            );
            if self.state.method == Method::Sweep
                && self.state.winner.as_ref() == Some(&candidate.values)
            {
                painter.circle_stroke(point, 7.5, (2.0, palette.accent));
            }
            self.describe(Rect::from_center_size(point, vec2(14.0, 28.0)), index, candidate);
        }
        self.line_ticks(curve.len());
    }

    fn position_of(&self, index: usize, candidate: &Candidate) -> f64 {
        let dimension = &self.state.dimensions[0];
        match self.state.method {
            Method::Sweep => {
                dimension.position_of(&candidate.values.0[&dimension.key]).unwrap_or(0.0)
            }
            Method::CrossEntropy => self.generation_at(index),
        }
    }

    fn generation_at(&self, index: usize) -> f64 {
        index as f64 / (self.state.candidates.len().max(2) - 1) as f64
    }

    fn x_of(&self, position: f64) -> f32 {
        let inner = self.area.x_range().shrink(LABEL_WIDTH / 2.0);
        inner.min + inner.span() * position as f32
    }

    fn line_ticks(&self, points: usize) {
        let dimension = &self.state.dimensions[0];
        let ticks: Vec<(f64, String)> = match self.state.grid.first() {
            Some(values) => (values.iter())
                .filter_map(|value| Some((dimension.position_of(value)?, value.clone())))
                .collect(),
            None => (0..points)
                .map(|index| (self.generation_at(index), (index + 1).to_string()))
                .collect(),
        };
        let room = (self.area.width() / ticks.len() as f32).max(LABEL_WIDTH);
        for (position, words) in
            ticks.iter().step_by(every_nth(ticks.len(), self.area.width(), LABEL_WIDTH))
        {
            self.bottom_label(self.x_of(*position), room, words);
        }
    }

    /// The first parameter rises upwards, and the second to the right.
    fn heat_map(&self, rows: &[&[Candidate]]) {
        let (palette, painter, area) = (theme::of(self.ui), self.ui.painter(), self.area);
        let (row_values, column_values) = (&self.state.grid[0], &self.state.grid[1]);
        let size = area.size() / vec2(column_values.len() as f32, rows.len() as f32);
        let cell_at = |row: usize, column: usize| {
            let offset = vec2(column as f32 * size.x, (rows.len() - 1 - row) as f32 * size.y);
            Rect::from_min_size(area.min + offset, size)
        };
        let best = self.state.best_on_grid();
        for (row, candidates) in rows.iter().enumerate() {
            for (column, candidate) in candidates.iter().enumerate() {
                let (Some(mean), cell) = (candidate.mean_score(), cell_at(row, column).shrink(1.0))
                else {
                    continue;
                };
                painter.rect_filled(cell, 3, palette.heat(self.scale.position(mean) as f32));
                if size.x >= 40.0 && size.y >= 16.0 {
                    let mark = if candidate.faults > 0 { "!" } else { "" };
                    let (words, font) =
                        (format!("{mark}{}", text::score(mean)), theme::font(theme::SMALL - 1.0));
                    painter.text(cell.center(), Align2::CENTER_CENTER, words, font, palette.text);
                }
                if best.is_some_and(|best| best.values == candidate.values) {
                    painter.rect_stroke(
                        cell,
                        3,
                        Stroke::new(2.0, palette.accent),
                        StrokeKind::Inside,
                    );
                }
                self.describe(cell, row * column_values.len() + column, candidate);
            }
        }
        for (row, value) in
            row_values.iter().enumerate().step_by(every_nth(rows.len(), area.height(), 16.0))
        {
            self.left_label(cell_at(row, 0).center().y, value);
        }
        let step = every_nth(column_values.len(), area.width(), 36.0);
        for (column, value) in column_values.iter().enumerate().step_by(step) {
            self.bottom_label(cell_at(0, column).center().x, size.x * step as f32, value);
        }
    }

    /// For the pointer, and for screen readers.
    fn describe(&self, rect: Rect, index: usize, candidate: &Candidate) {
        let words = candidate.describe();
        widgets::describe(self.ui, rect, ("candidate", index), &words).on_hover_text(&words);
    }

    fn left_label(&self, y: f32, words: &str) {
        self.label((pos2(self.area.left() - 7.0, y), Align2::RIGHT_CENTER), LEFT_ROOM - 7.0, words);
    }

    fn bottom_label(&self, x: f32, width: f32, words: &str) {
        self.label((pos2(x, self.area.bottom() + 7.0), Align2::CENTER_TOP), width, words);
    }

    fn label(&self, place: (Pos2, Align2), width: f32, words: &str) {
        let (font, color) = (theme::font(theme::SMALL - 0.5), theme::of(self.ui).weak);
        widgets::cut_text(self.ui.painter(), place, width, words, font, color);
    }
}

/// Which of so many labels fit in a length, where each needs this much.
fn every_nth(labels: usize, length: f32, each: f32) -> usize {
    ((labels as f32 * each / length.max(each)).ceil() as usize).max(1)
}
