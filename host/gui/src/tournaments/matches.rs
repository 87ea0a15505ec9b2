//! The list of finished matches. Each opens in the Arena.

use agon_engine::tournament::{MatchResult, Table};
use agon_referee::text;
use egui::{Align2, ScrollArea, Ui, pos2};

use super::Action;
use super::faults::strike_button;
use crate::shell::{Request, Shell};
use crate::{theme, widgets};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Filter {
    #[default]
    All,
    Entrant(usize),
    Pair([usize; 2]),
    Faults(usize),
}

impl Filter {
    /// The numbers of the matches that pass.
    pub fn apply(self, table: &Table) -> Vec<u32> {
        let passes = |result: &&MatchResult| {
            let seats_of = |entrant| result.seats().filter(move |(it, _)| *it == entrant);
            match self {
                Self::All => true,
                Self::Entrant(entrant) => seats_of(entrant).count() > 0,
                Self::Pair([first, second]) => {
                    seats_of(first).count() > usize::from(first == second)
                        && seats_of(second).count() > 0
                }
                Self::Faults(entrant) => seats_of(entrant).any(|(_, seat)| seat.fault.is_some()),
            }
        };
        table.results.iter().map(|it| &**it).filter(passes).map(|it| it.fixture.number).collect()
    }
}

pub fn watch(shell: &Shell, id: i64, table: &Table, number: u32) {
    let origin = format!("{}, match {number}", table.spec.name);
    shell.spawn(move |shell| {
        shell.request(Request::Watch(Box::new(shell.engine.store()?.replay(id, number)?), origin));
        Ok(())
    });
}

#[derive(Default)]
pub struct Matches {
    pub filter: Filter,
    /// The filter and the number of results that `numbers` was made from.
    made_from: Option<(Filter, usize)>,
    numbers: Vec<u32>,
}

impl Matches {
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell, id: i64, table: &Table) -> Option<Action> {
        let source = (self.filter, table.results.len());
        if self.made_from.replace(source) != Some(source) {
            self.numbers = self.filter.apply(table);
        }
        let action = self.filter_ui(ui, table);
        if self.numbers.is_empty() {
            widgets::empty_state(ui, "No finished matches", "Each is listed here as it ends.");
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show_rows(ui, theme::CONTROL_HEIGHT, self.numbers.len(), |ui, rows| {
            for result in self.numbers[rows].iter().filter_map(|&number| table.result(number)) {
                if row_ui(ui, table, result, matches!(self.filter, Filter::Faults(_))) {
                    watch(shell, id, table, result.fixture.number);
                }
            }
        });
        action
    }

    fn filter_ui(&mut self, ui: &mut Ui, table: &Table) -> Option<Action> {
        let (about, entrant) = match self.filter {
            Filter::All => return None,
            Filter::Entrant(it) => (table.label(it).to_owned(), Some(it)),
            Filter::Faults(it) => (format!("{} with a fault", table.label(it)), Some(it)),
            Filter::Pair(pair) => (pair.map(|it| table.label(it)).join(" against "), None),
        };
        let about = format!("{} of {about}", text::count(self.numbers.len() as u64, "match"));
        let mut action = None;
        widgets::split_row(
            ui,
            |ui| drop(ui.add(egui::Label::new(about).truncate())),
            |ui| {
                action = entrant.and_then(|entrant| strike_button(ui, table, entrant));
                if ui.link("Show all").clicked() {
                    self.filter = Filter::All;
                }
            },
        );
        action
    }
}

fn row_ui(ui: &mut Ui, table: &Table, result: &MatchResult, explain_faults: bool) -> bool {
    let palette = theme::of(ui);
    let seats = result.seats().map(|(entrant, seat)| {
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
        &format!("Watch match {}: {words}", result.fixture.number),
        true,
    );
    let (rect, painter) = (row.rect.shrink(12.0), ui.painter());
    let middle = row.rect.center().y;
    painter.text(
        pos2(rect.left() + 44.0, middle),
        Align2::RIGHT_CENTER,
        result.fixture.number,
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
