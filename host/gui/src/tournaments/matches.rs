//! The list of finished matches. Each opens in the Arena.

use agon_base::{Cancel, text};
use agon_league::{MatchResult, ResultsTable};
use agon_referee::SeatOutcome;
use agon_tournament::store::Store;
use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2};

use super::action::{TournamentAction, strike_button};
use crate::shell::{Request, Shell};
use crate::{theme, widgets};

/// The room for one seat in a row. With less than the least, the seats run on as one line.
const SEAT_WIDTHS: (f32, f32) = (150.0, 320.0);
const LINKS_WIDTH: f32 = 140.0;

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
    pub fn apply(self, table: &ResultsTable) -> Vec<u32> {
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

pub fn watch(shell: &Shell, id: i64, table: &ResultsTable, number: u32) {
    let origin = format!("{}, match {number}", table.spec.name);
    shell.spawn(move |shell| {
        shell.request(Request::Watch(
            Box::new(Store::of(&shell.engine)?.replay(id, number)?),
            origin,
        ));
        Ok(())
    });
}

/// Plays a match again from the stored plugins, and shows it with its debug output.
fn rematch(shell: &Shell, id: i64, table: &ResultsTable, number: u32) {
    let origin = format!("{}, match {number} again", table.spec.name);
    shell.request(Request::Notice(format!("Playing match {number} again…")));
    shell.spawn(move |shell| {
        let again = agon_tournament::rematch(&shell.engine, id, number, &Cancel::never())?;
        let verdict = again.verdict().to_owned();
        shell.request(if again.is_same() {
            Request::Notice(verdict)
        } else {
            Request::Problem(verdict)
        });
        shell.request(Request::Watch(Box::new(again.replay), origin));
        Ok(())
    });
}

#[derive(Default)]
pub struct Matches {
    pub filter: Filter,
    /// The filter, and the numbers of results and of amendments, that `numbers` was made from.
    made_from: Option<(Filter, usize, usize)>,
    numbers: Vec<u32>,
}

impl Matches {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        id: i64,
        table: &ResultsTable,
    ) -> Option<TournamentAction> {
        let source = (self.filter, table.results.len(), table.spec.amendments.len());
        if self.made_from.replace(source) != Some(source) {
            self.numbers = self.filter.apply(table);
        }
        let action = self.filter_ui(ui, table);
        if self.numbers.is_empty() {
            widgets::empty_state(ui, "No finished matches", "Each is listed here as it ends.");
            return action;
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        widgets::list_card(ui).show(ui, |ui| {
            list.show_rows(ui, theme::CONTROL_HEIGHT, self.numbers.len(), |ui, rows| {
                for result in self.numbers[rows].iter().filter_map(|&number| table.result(number)) {
                    let number = result.fixture.number;
                    let row = row_ui(ui, table, result, matches!(self.filter, Filter::Faults(_)));
                    if rematch_link_ui(ui, row.rect, number) {
                        rematch(shell, id, table, number);
                    } else if row.clicked() {
                        watch(shell, id, table, number);
                    }
                }
            })
        });
        action
    }

    fn filter_ui(&mut self, ui: &mut Ui, table: &ResultsTable) -> Option<TournamentAction> {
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

/// It lies over the row, to the left of its "Watch".
fn rematch_link_ui(ui: &Ui, row: Rect, number: u32) -> bool {
    let place = row.with_min_x(row.right() - LINKS_WIDTH).with_max_x(row.right() - 58.0);
    let link = ui.interact(place, ui.scope_id().with(("rematch", number)), Sense::click());
    let name = format!("Run match {number} again, with its logs");
    link.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let palette = theme::of(ui);
    let color = if link.hovered() { palette.text } else { palette.accent_text };
    let font = theme::strong(theme::SMALL + 0.5);
    ui.painter().text(place.center(), Align2::CENTER_CENTER, "With logs", font, color);
    link.on_hover_text("Play it again from the stored plugins, with what the agents log").clicked()
}

fn row_ui(
    ui: &mut Ui,
    table: &ResultsTable,
    result: &MatchResult,
    explain_faults: bool,
) -> egui::Response {
    let palette = theme::of(ui);
    let seats =
        result.seats().map(|(entrant, seat)| format!("{}  {}", table.label(entrant), figure(seat)));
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
    let room =
        Rect::from_x_y_ranges(rect.left() + 60.0..=rect.right() - LINKS_WIDTH, row.rect.y_range());
    let width = (room.width() / result.seats().count() as f32).min(SEAT_WIDTHS.1);
    if explain_faults || width < SEAT_WIDTHS.0 {
        let color = if faults.is_empty() { palette.text } else { palette.bad };
        widgets::row_text(ui, room, (&words, color), ("", color));
    } else {
        for (place, (entrant, seat)) in result.seats().enumerate() {
            let left = room.left() + place as f32 * width;
            let colors = match seat.fault {
                Some(_) => [palette.weak, palette.bad],
                None if seat.rank == 1 => [palette.text, palette.accent_text],
                None => [palette.weak; 2],
            };
            let cell = room.with_min_x(left).with_max_x(left + width - 32.0);
            widgets::row_text(
                ui,
                cell,
                (table.label(entrant), colors[0]),
                (&figure(seat), colors[1]),
            );
        }
    }
    row.on_hover_text(words)
}

/// A seat's score, or the kind of its fault.
fn figure(seat: &SeatOutcome) -> String {
    seat.fault.as_ref().map_or_else(|| text::score(seat.score), |fault| fault.kind.to_string())
}
