//! A list whose headings sort it.

use std::cmp::Ordering;

use egui::{Align2, Color32, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::{cut_text, row};
use crate::theme;

const INSET: f32 = 8.0;
const ARROW_ROOM: f32 = 14.0;

pub struct ListColumn {
    pub title: String,
    /// Its part of the width, against the others'.
    pub share: f32,
}

pub struct ListCell {
    pub text: String,
    /// What it sorts by. Without one, it sorts by its text.
    pub number: Option<f64>,
    pub color: Option<Color32>,
}

pub struct ListRow {
    /// For screen readers, and the tooltip.
    pub label: String,
    pub cells: Vec<ListCell>,
}

impl ListCell {
    pub fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), number: None, color: None }
    }

    pub fn number(number: f64, text: impl Into<String>) -> Self {
        Self { number: Some(number), ..Self::text(text) }
    }

    fn compare(&self, other: &Self) -> Ordering {
        match self.number.zip(other.number) {
            Some((own, theirs)) => own.total_cmp(&theirs),
            None => self.text.cmp(&other.text),
        }
    }
}

#[derive(Clone, Copy)]
pub struct SortedList {
    pub column: usize,
    pub is_descending: bool,
}

impl SortedList {
    /// `name` tells its headings from another list's. Returns the index of a row that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        name: &str,
        columns: &[ListColumn],
        rows: &[ListRow],
    ) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        self.column = self.column.min(columns.len() - 1);
        self.headings_ui(ui, name, columns);
        let mut order: Vec<usize> = (0..rows.len()).collect();
        order.sort_by(|&left, &right| {
            let rising = rows[left].cells[self.column].compare(&rows[right].cells[self.column]);
            if self.is_descending { rising.reverse() } else { rising }
        });
        let mut clicked = None;
        for index in order {
            let response = row(ui, theme::ROW_HEIGHT, &rows[index].label, false);
            if ui.is_rect_visible(response.rect) {
                for (cell, rect) in rows[index].cells.iter().zip(cell_rects(response.rect, columns))
                {
                    let (place, font) =
                        ((rect.left_center(), Align2::LEFT_CENTER), theme::font(theme::BODY));
                    let color = cell.color.unwrap_or(theme::of(ui).text);
                    cut_text(ui.painter(), place, rect.width() - INSET, &cell.text, font, color);
                }
            }
            if response.on_hover_text(&rows[index].label).clicked() {
                clicked = Some(index);
            }
        }
        clicked
    }

    fn headings_ui(&mut self, ui: &mut Ui, name: &str, columns: &[ListColumn]) {
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
        let palette = theme::of(ui);
        for (index, (column, rect)) in columns.iter().zip(cell_rects(line, columns)).enumerate() {
            let label = format!("Sort {name} by {}", column.title);
            let response = ui.interact(rect, ui.scope_id().with((name, index)), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
            if response.clicked() {
                let is_descending = self.column == index && !self.is_descending;
                *self = Self { column: index, is_descending };
            }
            let is_lit = self.column == index || response.hovered() || response.has_focus();
            let color = if is_lit { palette.text } else { palette.weak };
            let (place, font) =
                ((rect.left_center(), Align2::LEFT_CENTER), theme::font(theme::SMALL + 0.5));
            let title = cut_text(
                ui.painter(),
                place,
                rect.width() - ARROW_ROOM,
                &column.title,
                font,
                color,
            );
            if self.column == index {
                let centre = title.right_center() + vec2(ARROW_ROOM / 2.0, 0.0);
                let tip = if self.is_descending { 2.5 } else { -2.5 };
                let corners = [vec2(-3.5, -tip), vec2(3.5, -tip), vec2(0.0, tip)];
                let corners = corners.map(|corner| centre + corner).to_vec();
                ui.painter().add(Shape::convex_polygon(corners, color, Stroke::NONE));
            }
            response.on_hover_text(label);
        }
    }
}

fn cell_rects(line: Rect, columns: &[ListColumn]) -> impl Iterator<Item = Rect> {
    let unit = (line.width() - INSET) / columns.iter().map(|column| column.share).sum::<f32>();
    let mut right = line.left() + INSET;
    columns.iter().map(move |column| {
        let left = right;
        right += unit * column.share;
        line.with_min_x(left).with_max_x(right)
    })
}
