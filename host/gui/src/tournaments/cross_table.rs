//! Each entrant's mean score against each other one, as a heat map. Only visible cells are drawn.

use agon_base::text;
use agon_league::ResultsTable;
use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::{theme, widgets};

const NAMES_WIDTH: f32 = 190.0;
const CELL_HEIGHTS: (f32, f32) = (23.0, 40.0);
const CELL_WIDTHS: (f32, f32) = (34.0, 72.0);

/// Returns the entrants of a cell that was clicked.
pub fn show(ui: &mut Ui, table: &ResultsTable) -> Option<[usize; 2]> {
    widgets::weak(
        ui,
        "Each row's mean score against each column, in order of rank. Click a cell to watch.",
    );
    let order: Vec<usize> = table.standings.iter().map(|standing| standing.entrant).collect();
    let range = table.range_of_means.unwrap_or_default();
    let width = ((ui.available_width() - NAMES_WIDTH - 10.0) / order.len() as f32)
        .clamp(CELL_WIDTHS.0, CELL_WIDTHS.1);
    let height = ((ui.available_height() - 10.0) / (order.len() + 1) as f32)
        .floor()
        .clamp(CELL_HEIGHTS.0, CELL_HEIGHTS.1);
    let (cell, heads) = (vec2(width, height), vec2(NAMES_WIDTH, CELL_HEIGHTS.0));

    let mut clicked = None;
    ScrollArea::both().auto_shrink(false).show_viewport(ui, |ui, viewport| {
        let (_, whole) = ui.allocate_space(heads + cell * order.len() as f32);
        let visible = |from: f32, to: f32, size: f32| {
            (from / size) as usize..order.len().min((to / size) as usize + 1)
        };
        let (rows, columns) = (
            visible(viewport.top(), viewport.bottom(), cell.y),
            visible(viewport.left(), viewport.right(), cell.x),
        );
        let cell_at = |row: usize, column: usize| {
            Rect::from_min_size(whole.min + heads + cell * vec2(column as f32, row as f32), cell)
        };
        let corner = whole.min + viewport.min.to_vec2();

        let mut cells = ui.new_child(egui::UiBuilder::new().max_rect(whole));
        cells.shrink_clip_rect(Rect::from_min_size(corner + heads, Vec2::INFINITY));
        for (row, column) in
            rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)))
        {
            let pair = [order[row], order[column]];
            clicked = clicked
                .or(cell_ui(&cells, cell_at(row, column), table, pair, range).then_some(pair));
        }

        // The names stay in view while the cells scroll under them.
        let (palette, small) = (theme::of(ui), theme::font(theme::SMALL));
        let names = ui.painter().with_clip_rect(Rect::everything_below(corner.y + heads.y));
        for row in rows {
            let middle = cell_at(row, 0).center().y;
            names.text(
                pos2(corner.x + 24.0, middle),
                Align2::RIGHT_CENTER,
                row + 1,
                small.clone(),
                palette.weak,
            );
            let start = (pos2(corner.x + 32.0, middle), Align2::LEFT_CENTER);
            widgets::cut_text(
                &names,
                start,
                NAMES_WIDTH - 38.0,
                table.label(order[row]),
                theme::font(theme::BODY - 1.0),
                palette.text,
            );
        }
        let numbers = ui.painter().with_clip_rect(Rect::everything_right_of(corner.x + heads.x));
        for column in columns {
            let center = pos2(cell_at(0, column).center().x, corner.y + heads.y / 2.0);
            numbers.text(center, Align2::CENTER_CENTER, column + 1, small.clone(), palette.weak);
        }
    });
    clicked
}

fn cell_ui(
    ui: &Ui,
    rect: Rect,
    table: &ResultsTable,
    [row, column]: [usize; 2],
    (low, high): (f64, f64),
) -> bool {
    let (palette, rect) = (theme::of(ui), rect.shrink(1.0));
    let Some(mean) = table.mean_against(row, column) else {
        ui.painter().rect_filled(rect, 3, palette.panel);
        return false;
    };
    let response = ui.interact(rect, ui.scope_id().with((row, column)), Sense::CLICK);
    let label =
        || format!("{} against {}: {}", table.label(row), table.label(column), text::score(mean));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
    let level = if high > low { ((mean - low) / (high - low)) as f32 } else { 0.5 };
    ui.painter().rect_filled(rect, 3, palette.heat(level));
    let decimals = 2usize.saturating_sub(high.abs().max(low.abs()).max(1.0).log10() as usize);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        format!("{mean:.decimals$}"),
        theme::font(11.0),
        palette.text,
    );
    if response.hovered() {
        ui.painter().rect_stroke(rect, 3, (1.5, palette.accent), egui::StrokeKind::Inside);
    }
    response.on_hover_ui(|ui| drop(ui.label(label()))).clicked()
}
