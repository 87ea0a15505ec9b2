//! Each seat's name and stat bars. Clicking one inspects it.

use agon_base::text;
use agon_referee::Side;
use egui::{Align2, Rect, Ui, pos2, vec2};

use crate::scenes::{AnyScene, Stat, View};
use crate::{theme, widgets};

const NAME_HEIGHT: f32 = 24.0;
const TEAM_HEIGHT: f32 = 20.0;
const STAT_HEIGHT: f32 = 17.0;
/// The height of a bar with no label, which spans the row.
const BARE_HEIGHT: f32 = 9.0;
const VALUE_WIDTH: f32 = 50.0;

/// Returns a seat that was clicked.
pub fn show(ui: &mut Ui, view: &View, scene: &dyn AnyScene, finished: bool) -> Option<usize> {
    let clicked = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut clicked = None;
        for side in view.replay.spec.sides() {
            if side.is_team {
                team_ui(ui, view, &side, finished);
            }
            for seat in side.seats {
                if seat_ui(ui, view, seat, &scene.stats(ui, view, seat), finished) {
                    clicked = Some(seat);
                }
            }
        }
        clicked
    });
    clicked.inner
}

/// The line above a team's members.
fn team_ui(ui: &mut Ui, view: &View, team: &Side, finished: bool) {
    let score: f64 = team.seats.clone().map(|seat| view.now.score(seat)).sum();
    let remark = if finished {
        format!(
            "rank {} · {}",
            view.replay.outcome.seats[team.seats.start].rank,
            text::score(score)
        )
    } else {
        format!("{} pts", text::thousands(score.round() as u64))
    };
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), TEAM_HEIGHT));
    let (color, name) =
        (theme::of(ui).seat(view.side(team.seats.start)), format!("Team {}", team.label));
    widgets::row_text(
        ui,
        row.shrink2(vec2(8.0, 0.0)),
        (&name, color),
        (&remark, theme::of(ui).text),
    );
    widgets::describe(ui, row, ("team", team.seats.start), &format!("{name}, {remark}"))
        .on_hover_text(name);
}

fn seat_ui(ui: &mut Ui, view: &View, seat: usize, stats: &[Stat], finished: bool) -> bool {
    let (palette, outcome) = (theme::of(ui), &view.replay.outcome.seats[seat]);
    let fault = outcome.fault.as_ref().filter(|fault| fault.turn <= view.turn);
    let bare = stats.iter().find(|stat| stat.label.is_empty());
    let (remark, color) = match fault {
        Some(fault) => (fault.kind.to_string(), palette.bad),
        None if finished && view.replay.spec.team_of(seat).is_some() => {
            (text::score(outcome.score), palette.weak)
        }
        None if finished => {
            let color = if outcome.rank == 1 { palette.accent_text } else { palette.weak };
            (format!("rank {} · {}", outcome.rank, text::score(outcome.score)), color)
        }
        None => (bare.map(|stat| stat.value.clone()).unwrap_or_default(), palette.weak),
    };

    let height_of = |stat: &Stat| if stat.label.is_empty() { BARE_HEIGHT } else { STAT_HEIGHT };
    let height = NAME_HEIGHT + stats.iter().map(height_of).sum::<f32>() + 8.0;
    let values = stats.iter().map(|stat| format!(", {} {}", stat.label, stat.value));
    let label = format!("Inspect {} {remark}{}", view.label(seat), values.collect::<String>());
    let row = widgets::row(ui, height, &label, view.inspected == seat);
    let inside = row.rect.shrink2(vec2(8.0, 3.0));

    let name = inside.with_max_y(inside.top() + NAME_HEIGHT);
    widgets::side_badge(ui, name.left_center() + vec2(8.5, 0.0), seat, view.side(seat));
    widgets::row_text(
        ui,
        name.with_min_x(name.left() + 24.0),
        (view.label(seat), palette.text),
        (&remark, color),
    );

    let small = theme::font(theme::SMALL);
    let label_width = |stat: &Stat| {
        ui.painter().layout_no_wrap(stat.label.clone(), small.clone(), palette.weak).size().x
    };
    let label_width =
        stats.iter().map(label_width).fold(0.0, f32::max).min(inside.width() * 0.45) + 8.0;
    let mut top = name.bottom();
    for (index, stat) in stats.iter().enumerate() {
        let middle = top + height_of(stat) / 2.0;
        let mut bar = Rect::from_x_y_ranges(inside.x_range(), middle - 3.0..=middle + 3.0);
        if !stat.label.is_empty() {
            let start = (pos2(bar.left(), middle), Align2::LEFT_CENTER);
            widgets::cut_text(
                ui.painter(),
                start,
                label_width - 4.0,
                &stat.label,
                small.clone(),
                palette.weak,
            );
            let end = (pos2(bar.right(), middle), Align2::RIGHT_CENTER);
            widgets::cut_text(
                ui.painter(),
                end,
                VALUE_WIDTH,
                &stat.value,
                small.clone(),
                palette.text,
            );
            bar = bar
                .with_min_x(bar.left() + label_width)
                .with_max_x(bar.right() - VALUE_WIDTH - 4.0);
        }
        widgets::stat_bar(
            ui,
            row.id.with(index),
            bar,
            stat.share,
            stat.color.unwrap_or(palette.seat(view.side(seat))),
        );
        top += height_of(stat);
    }
    row.on_hover_text(view.label(seat)).clicked()
}
