//! The standings, with a bar for each score.

use agon_engine::tournament::{Standing, Table};
use agon_referee::text;
use egui::{Align2, Rect, ScrollArea, Ui, pos2, vec2};

use crate::{theme, widgets};

const COUNT_WIDTH: f32 = 58.0;
const COUNTS: [&str; 4] = ["WON", "DRAWN", "LOST", "FAULTS"];

/// Where the columns of a row fall.
struct Columns {
    name: f32,
    bar: egui::Rangef,
    score: f32,
    counts: [f32; 4],
}

impl Columns {
    fn of(row: Rect) -> Self {
        let counts =
            std::array::from_fn(|index| row.right() - 14.0 - (3 - index) as f32 * COUNT_WIDTH);
        let (name, score) = (row.left() + 52.0, counts[0] - COUNT_WIDTH - 6.0);
        let bar_start = name + ((score - name) * 0.45).min(280.0);
        Self { name, bar: (bar_start..=score - 66.0).into(), score, counts }
    }
}

/// Returns an entrant that was clicked.
pub fn show(ui: &mut Ui, table: &Table) -> Option<usize> {
    let role = |standing: &Standing| table.spec.role_of(standing.entrant);
    let groups: Vec<_> = table.standings.chunk_by(|a, b| role(a) == role(b)).collect();
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for group in &groups {
            header_ui(ui, if groups.len() > 1 { role(&group[0]) } else { "agent" });
            let scores = || group.iter().map(|standing| standing.score);
            let (low, high) =
                (scores().fold(0.0, f64::min), scores().fold(f64::MIN_POSITIVE, f64::max));
            for standing in *group {
                let share = ((standing.score - low) / (high - low)) as f32;
                clicked =
                    clicked.or(row_ui(ui, table, standing, share).then_some(standing.entrant));
            }
        }
    });
    clicked
}

fn header_ui(ui: &mut Ui, who: &str) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
    let columns = Columns::of(rect);
    let title = |x: f32, anchor, text: &str| {
        ui.painter().text(
            pos2(x, rect.center().y),
            anchor,
            text,
            theme::strong(theme::SMALL - 0.5),
            theme::of(ui).weak,
        );
    };
    title(columns.name, Align2::LEFT_CENTER, &who.to_uppercase());
    title(columns.score, Align2::RIGHT_CENTER, "MEAN SCORE");
    columns
        .counts
        .into_iter()
        .zip(COUNTS)
        .for_each(|(x, name)| title(x, Align2::RIGHT_CENTER, name));
}

fn row_ui(ui: &mut Ui, table: &Table, standing: &Standing, share: f32) -> bool {
    let (name, played) = (table.label(standing.entrant), standing.matches > 0);
    let score = if played { text::score(standing.score) } else { "–".to_owned() };
    let leads = standing.rank == 1 && played;
    let row = widgets::row(
        ui,
        theme::CONTROL_HEIGHT,
        &format!("Rank {}: {name}, {score}", standing.rank),
        leads,
    );
    if ui.is_rect_visible(row.rect) {
        let (palette, painter, columns) = (theme::of(ui), ui.painter(), Columns::of(row.rect));
        let (middle, font) = (row.rect.center().y, theme::font(theme::BODY));
        let number = |x: f32, text: &str, color| {
            painter.text(pos2(x, middle), Align2::RIGHT_CENTER, text, font.clone(), color)
        };
        number(
            columns.name - 16.0,
            &standing.rank.to_string(),
            if leads { palette.accent_text } else { palette.weak },
        );
        let start = (pos2(columns.name, middle), Align2::LEFT_CENTER);
        widgets::cut_text(
            painter,
            start,
            columns.bar.min - columns.name - 10.0,
            name,
            font.clone(),
            palette.text,
        );
        let bar = Rect::from_x_y_ranges(columns.bar, middle - 3.0..=middle + 3.0);
        widgets::bar(painter, bar, 1.0, palette.border);
        widgets::bar(painter, bar, share, if leads { palette.accent } else { palette.seat(0) });
        number(columns.score, &score, palette.text);
        let counts = [standing.wins, standing.draws, standing.losses, standing.faults];
        for (index, count) in counts.into_iter().enumerate() {
            number(
                columns.counts[index],
                &count.to_string(),
                if index == 3 && count > 0 { palette.bad } else { palette.weak },
            );
        }
    }
    row.on_hover_text(format!("Show the matches of {name}")).clicked()
}
