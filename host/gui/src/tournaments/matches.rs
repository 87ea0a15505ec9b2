//! The list of finished matches. Each opens in the Arena.

use agon_engine::tournament::{MatchResult, Table};
use agon_referee::text;
use egui::{Align2, ScrollArea, Ui, pos2};

use crate::shell::{Request, Shell};
use crate::{theme, widgets};

#[derive(Clone, Copy, Default)]
pub enum Filter {
    #[default]
    All,
    Entrant(usize),
    Pair([usize; 2]),
    Faults,
}

impl Filter {
    pub fn apply(self, table: &Table) -> Vec<&MatchResult> {
        let passes = |result: &&MatchResult| {
            let seats_of = |entrant| result.entrants.iter().filter(|&&it| it == entrant).count();
            match self {
                Self::All => true,
                Self::Entrant(entrant) => seats_of(entrant) > 0,
                Self::Pair([first, second]) => {
                    seats_of(first) > usize::from(first == second) && seats_of(second) > 0
                }
                Self::Faults => result.outcome.seats.iter().any(|seat| seat.fault.is_some()),
            }
        };
        table.results.iter().map(|result| &**result).filter(passes).collect()
    }
}

pub fn watch(shell: &Shell, id: i64, table: &Table, number: u32) {
    let origin = format!("{}, match {number}", table.spec.name);
    shell.spawn(move |shell| {
        shell.request(Request::Watch(Box::new(shell.engine.store()?.replay(id, number)?), origin));
        Ok(())
    });
}

pub fn show(ui: &mut Ui, shell: &Shell, id: i64, table: &Table, filter: &mut Filter) {
    let results = filter.apply(table);
    let about = match *filter {
        Filter::Entrant(entrant) => Some(table.label(entrant).to_owned()),
        Filter::Pair(pair) => Some(pair.map(|entrant| table.label(entrant)).join(" against ")),
        Filter::Faults if results.is_empty() => {
            return widgets::empty_state(
                ui,
                "No faults",
                "No agent has crashed or passed a limit.",
            );
        }
        _ if results.is_empty() => {
            return widgets::empty_state(
                ui,
                "No finished matches",
                "Each is listed here as it ends.",
            );
        }
        _ => None,
    };
    if let Some(about) = about {
        ui.horizontal(|ui| {
            ui.label(format!("{} of {about}", text::count(results.len() as u64, "match")));
            if ui.link("Show all").clicked() {
                *filter = Filter::All;
            }
        });
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        theme::CONTROL_HEIGHT,
        results.len(),
        |ui, rows| {
            for result in &results[rows] {
                if row_ui(ui, table, result, matches!(filter, Filter::Faults)) {
                    watch(shell, id, table, result.number);
                }
            }
        },
    );
}

fn row_ui(ui: &mut Ui, table: &Table, result: &MatchResult, explain_faults: bool) -> bool {
    let palette = theme::of(ui);
    let seats = result.entrants.iter().zip(&result.outcome.seats).map(|(&entrant, seat)| {
        let score = seat
            .fault
            .as_ref()
            .map_or_else(|| text::score(seat.score), |fault| fault.kind.to_string());
        format!("{}  {score}", table.label(entrant))
    });
    let faults: Vec<&str> = result
        .outcome
        .seats
        .iter()
        .filter_map(|seat| Some(&*seat.fault.as_ref()?.message))
        .collect();
    let words =
        if explain_faults { faults.join("; ") } else { seats.collect::<Vec<_>>().join("   ·   ") };

    let row = widgets::row(
        ui,
        theme::CONTROL_HEIGHT,
        &format!("Watch match {}: {words}", result.number),
        true,
    );
    let (rect, painter) = (row.rect.shrink(12.0), ui.painter());
    let middle = row.rect.center().y;
    painter.text(
        pos2(rect.left() + 44.0, middle),
        Align2::RIGHT_CENTER,
        result.number,
        theme::font(theme::SMALL),
        palette.weak,
    );
    painter.text(
        pos2(rect.right(), middle),
        Align2::RIGHT_CENTER,
        "Watch",
        theme::strong(theme::SMALL + 0.5),
        palette.accent_text,
    );
    let (start, color) = (
        (pos2(rect.left() + 60.0, middle), Align2::LEFT_CENTER),
        if faults.is_empty() { palette.text } else { palette.bad },
    );
    widgets::cut_text(
        painter,
        start,
        rect.width() - 120.0,
        &words,
        theme::font(theme::BODY - 0.5),
        color,
    );
    row.on_hover_text(words).clicked()
}
