//! The list of finished matches, filtered and sorted. Each opens in the Arena.

use agon_base::{Cancel, text};
use agon_league::{MatchResult, ResultsTable};
use agon_referee::SeatOutcome;
use agon_tournament::store::Store;
use agon_tournament::{MatchOrder, MatchQuery, ResultFilter};
use egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2};

use super::action::{TournamentAction, strike_button};
use crate::shell::{Request, Shell};
use crate::{theme, widgets};

/// The room for one seat in a row. With less than the least, the seats run on as one line.
const SEAT_WIDTHS: (f32, f32) = (150.0, 320.0);
const LINKS_WIDTH: f32 = 140.0;
const SORTED_BY_WIDTH: f32 = 90.0;
const NAME_WIDTH: f32 = 150.0;

const RESULTS: [(ResultFilter, &str); 5] = [
    (ResultFilter::Any, "Any result"),
    (ResultFilter::Won, "Won"),
    (ResultFilter::Drawn, "Drawn"),
    (ResultFilter::Lost, "Lost"),
    (ResultFilter::Fault, "With a fault"),
];
/// Each with whether it is descending.
const ORDERS: [((MatchOrder, bool), &str); 8] = [
    ((MatchOrder::Number, false), "First match first"),
    ((MatchOrder::Number, true), "Last match first"),
    ((MatchOrder::Margin, false), "Lowest margin first"),
    ((MatchOrder::Margin, true), "Highest margin first"),
    ((MatchOrder::Score, false), "Lowest score first"),
    ((MatchOrder::Score, true), "Highest score first"),
    ((MatchOrder::Turns, false), "Shortest first"),
    ((MatchOrder::Turns, true), "Longest first"),
];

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
    pub query: MatchQuery,
    /// The query, and the numbers of results and of amendments, that `numbers` was made from.
    made_from: Option<(MatchQuery, usize, usize)>,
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
        if table.results.is_empty() {
            widgets::empty_state(ui, "No finished matches", "Each is listed here as it ends.");
            return None;
        }
        self.query_ui(ui, table);
        let source = (self.query, table.results.len(), table.spec.amendments.len());
        if self.made_from.replace(source) != Some(source) {
            self.numbers =
                self.query.run(table).iter().map(|result| result.fixture.number).collect();
        }
        let action = self.count_ui(ui, table);
        if self.numbers.is_empty() {
            widgets::empty_state(ui, "No such matches", "Change the filter, or press Show all.");
            return action;
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        let list = ScrollArea::vertical().auto_shrink(false);
        widgets::list_card(ui).show(ui, |ui| {
            list.show_rows(ui, theme::CONTROL_HEIGHT, self.numbers.len(), |ui, rows| {
                for result in self.numbers[rows].iter().filter_map(|&number| table.result(number)) {
                    let number = result.fixture.number;
                    let row = row_ui(ui, table, result, &self.query);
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

    fn query_ui(&mut self, ui: &mut Ui, table: &ResultsTable) {
        let query = &mut self.query;
        ui.horizontal_wrapped(|ui| {
            entrant_ui(ui, table, ("Filter by agent", "Any agent"), &mut query.entrant);
            widgets::weak(ui, "against");
            entrant_ui(ui, table, ("Filter by opponent", "Any opponent"), &mut query.opponent);
            let means_something =
                |result: ResultFilter| query.entrant.is_some() || !result.needs_entrant();
            let results: Vec<_> =
                RESULTS.into_iter().filter(|(result, _)| means_something(*result)).collect();
            if !means_something(query.result) {
                query.result = ResultFilter::Any;
            }
            widgets::choose_among(ui, "Filter by result", 110.0, &mut query.result, &results);
            let mut order = (query.order, query.is_descending);
            widgets::choose_among(ui, "Sort matches", 170.0, &mut order, &ORDERS);
            (query.order, query.is_descending) = order;
        });
    }

    fn count_ui(&mut self, ui: &mut Ui, table: &ResultsTable) -> Option<TournamentAction> {
        let all = text::count(table.results.len() as u64, "match");
        let count = format!("{} of {all}", text::thousands(self.numbers.len() as u64));
        let mut action = None;
        widgets::split_row(
            ui,
            |ui| drop(widgets::weak(ui, count)),
            |ui| {
                action = self.query.entrant.and_then(|entrant| strike_button(ui, table, entrant));
                if self.query != MatchQuery::default() && ui.link("Show all").clicked() {
                    self.query = MatchQuery::default();
                }
            },
        );
        action
    }
}

/// A drop-down list of the entrants, with its name and its label for none.
fn entrant_ui(
    ui: &mut Ui,
    table: &ResultsTable,
    (name, any): (&str, &str),
    chosen: &mut Option<usize>,
) {
    let entrants = 0..table.spec.entrants.len();
    let mut options: Vec<_> =
        entrants.map(|entrant| (Some(entrant), table.label(entrant))).collect();
    options.sort_by_key(|(_, label)| *label);
    options.insert(0, (None, any));
    widgets::choose_among(ui, name, NAME_WIDTH, chosen, &options);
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
    query: &MatchQuery,
) -> egui::Response {
    let explain_faults = query.result == ResultFilter::Fault;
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
    let mut room =
        Rect::from_x_y_ranges(rect.left() + 60.0..=rect.right() - LINKS_WIDTH, row.rect.y_range());
    let sorted_by = match query.order {
        MatchOrder::Margin => Some(format!("margin {}", text::score(query.margin_in(result)))),
        MatchOrder::Turns => {
            Some(text::count(result.outcome.turns.into(), table.rules.info.turn_name))
        }
        MatchOrder::Number | MatchOrder::Score => None,
    };
    if let Some(figure) = sorted_by {
        let font = theme::font(theme::SMALL);
        painter.text(room.right_center(), Align2::RIGHT_CENTER, figure, font, palette.weak);
        room.max.x -= SORTED_BY_WIDTH;
    }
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
