//! The result card, which lies over the scene at the end of a match. It knows no game.

use std::sync::Arc;

use agon_base::{Result, text};
use agon_referee::{
    CardCell, CardRow, CardSection, CellTone, Patience, Replay, ResultCard, Rules, SeatOutcome,
};
use egui::{Align2, Area, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::shell::{Shell, Stop, Task};
use crate::theme;
use crate::widgets::{self, Icon};

const LABEL_WIDTH: f32 = 176.0;
/// The least and the most for one seat's column.
const SEAT_WIDTHS: (f32, f32) = (96.0, 170.0);
const LINE_HEIGHT: f32 = 20.0;
const HEADING_HEIGHT: f32 = 26.0;
const TITLE_HEIGHT: f32 = 28.0;
const SEATS_HEIGHT: f32 = 50.0;
const PADDING: f32 = 12.0;
const CELL_PADDING: f32 = 8.0;
const SCROLL_BAR: f32 = 10.0;
/// Between the card and the edge of the scene.
const INSET: f32 = 8.0;

#[derive(Default)]
pub struct CardPanel {
    is_open: bool,
    was_at_end: bool,
    /// Whether a team has a column for each member, rather than one for all.
    shows_members: bool,
    /// The card is worked out when it is first wanted.
    pending: Option<(Task<Result<Sections>>, Stop)>,
    sections: Option<Result<Sections>>,
}

struct Sections {
    by_side: Vec<CardSection>,
    by_seat: Vec<CardSection>,
}

/// Whom a column is about.
struct Column<'a> {
    label: &'a str,
    /// The first, for a team.
    seat: usize,
    side: usize,
    outcome: SeatOutcome,
}

fn columns_of(Replay { spec, outcome, .. }: &Replay, shows_members: bool) -> Vec<Column<'_>> {
    let mut columns = Vec::new();
    for (place, side) in spec.sides().into_iter().enumerate() {
        if shows_members {
            columns.extend(side.seats.map(|seat| Column {
                label: &spec.seats[seat].label,
                seat,
                side: place,
                outcome: outcome.seats[seat].clone(),
            }));
        } else {
            let outcome = outcome.of_side(spec, &side);
            columns.push(Column {
                label: side.label,
                seat: side.seats.start,
                side: place,
                outcome,
            });
        }
    }
    columns
}

/// The match that a card is for, and where the viewer is in it.
pub struct MatchOnShow<'a> {
    pub rules: &'a Arc<Rules>,
    pub replay: &'a Replay,
    pub is_at_end: bool,
    /// Where its scene is drawn.
    pub scene: Rect,
}

impl CardPanel {
    /// Opens and closes the card, at any turn of a match that has been played out.
    pub fn button_ui(&mut self, ui: &mut Ui, replay: &Replay) {
        let button = |ui: &mut Ui| widgets::icon_button(ui, Icon::Card, 32.0, "Result card");
        let button = ui.add_enabled_ui(replay.outcome.is_final(), button).inner;
        self.is_open ^= button.on_disabled_hover_text("The match is not over yet").clicked();
    }

    /// Returns the first turn of a round that the user wants to see.
    pub fn show(&mut self, ui: &Ui, shell: &Shell, shown: &MatchOnShow) -> Option<u32> {
        if std::mem::replace(&mut self.was_at_end, shown.is_at_end) != shown.is_at_end {
            self.is_open = shown.is_at_end;
        }
        if !self.is_open {
            return None;
        }
        self.work_out(shell, shown);
        let sections = match self.sections.as_ref()? {
            Ok(sections) if self.shows_members => Ok(&sections.by_seat[..]),
            Ok(sections) => Ok(&sections.by_side[..]),
            Err(why) => Err(format!("This replay has no card: {why}")),
        };

        let columns = columns_of(shown.replay, self.shows_members);
        let layout =
            Layout::new(shown, columns.len(), sections.as_ref().copied().unwrap_or_default());
        let (mut close, mut wanted_turn) = (false, None);
        let area = Area::new(ui.scope_id().with("result card")).fixed_pos(layout.rect.min);
        area.default_size(layout.rect.size()).constrain(false).show(ui.ctx(), |ui| {
            let visuals = ui.visuals();
            let frame =
                widgets::card(ui).stroke(visuals.window_stroke).shadow(visuals.window_shadow);
            frame.inner_margin(PADDING).show(ui, |ui| {
                ui.set_width(layout.rect.width() - 2.0 * PADDING);
                ui.set_height(layout.rect.height() - 2.0 * PADDING);
                ui.spacing_mut().item_spacing.y = 0.0;
                close = title_ui(ui, shown.replay, &mut self.shows_members);
                ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
                    ui.set_width(layout.table_width + SCROLL_BAR);
                    seats_ui(ui, &layout, &columns);
                    match &sections {
                        Ok(sections) => wanted_turn = sections_ui(ui, &layout, &columns, sections),
                        Err(problem) => widgets::problem(ui, problem),
                    }
                });
            });
        });
        self.is_open = !close && wanted_turn.is_none();
        wanted_turn
    }

    fn work_out(&mut self, shell: &Shell, shown: &MatchOnShow) {
        if self.sections.is_some() {
            return;
        }
        let (task, _) = self.pending.get_or_insert_with(|| {
            let without_notes = shown.replay.without_notes();
            let (rules, stop) = (shown.rules.clone(), Stop::default());
            let until_closed = Patience::new(u64::MAX, &stop.flag());
            let task = shell.compute(move |_| {
                let card = ResultCard::of(&rules, &without_notes, &until_closed)?;
                Ok(Sections {
                    by_side: card.by_side().sections(usize::MAX),
                    by_seat: card.sections(usize::MAX),
                })
            });
            (task, stop)
        });
        self.sections = task.take();
    }
}

struct Layout {
    /// All of the card.
    rect: Rect,
    seat_width: f32,
    table_width: f32,
}

impl Layout {
    fn new(shown: &MatchOnShow, columns: usize, sections: &[CardSection]) -> Self {
        let (room, seats) = (shown.scene.shrink(INSET), columns as f32);
        let edges = 2.0 * PADDING + SCROLL_BAR;
        let seat_width = ((room.width() - edges - LABEL_WIDTH) / seats).floor();
        let seat_width = seat_width.clamp(SEAT_WIDTHS.0, SEAT_WIDTHS.1);
        let table_width = LABEL_WIDTH + seats * seat_width;
        let height_of = |section: &CardSection| {
            let lines = section.rows.len() + usize::from(!section.note.is_empty());
            HEADING_HEIGHT + lines as f32 * LINE_HEIGHT
        };
        let body = sections.iter().map(height_of).sum::<f32>().max(3.0 * LINE_HEIGHT);
        let size = vec2(table_width + edges, TITLE_HEIGHT + SEATS_HEIGHT + body + edges);
        let size = size.min(room.size()).max(vec2(LABEL_WIDTH, 2.0 * SEATS_HEIGHT));
        let corner = (room.center() - size / 2.0).round();
        Self { rect: Rect::from_min_size(corner, size), seat_width, table_width }
    }

    fn cell(&self, row: Rect, seat: usize) -> Rect {
        let left = row.left() + LABEL_WIDTH + seat as f32 * self.seat_width;
        row.with_min_x(left + CELL_PADDING).with_max_x(left + self.seat_width)
    }
}

/// Returns whether the card is to close.
fn title_ui(ui: &mut Ui, replay: &Replay, shows_members: &mut bool) -> bool {
    let sides = columns_of(replay, false);
    let first = sides.iter().filter(|side| side.outcome.rank == 1 && side.outcome.fault.is_none());
    let title = match first.collect::<Vec<_>>()[..] {
        [] => "Result: no winner".to_owned(),
        [winner] => format!("Result: {} wins", text::one_line(winner.label, 60)),
        _ => "Result: a draw".to_owned(),
    };
    let title = egui::Label::new(RichText::new(title).font(theme::strong(theme::LARGE)));
    let mut close = false;
    widgets::split_row(
        ui,
        |ui| drop(ui.add(title.truncate())),
        |ui| {
            close = widgets::icon_button(ui, Icon::Close, 26.0, "Close the result card").clicked();
            if !replay.spec.teams.is_empty() {
                ui.checkbox(shows_members, "Each member");
            }
        },
    );
    close
}

fn seats_ui(ui: &mut Ui, layout: &Layout, columns: &[Column]) {
    let (_, row) = ui.allocate_space(vec2(layout.table_width, SEATS_HEIGHT));
    let (palette, painter) = (theme::of(ui), ui.painter());
    let (names, scores) = (row.top() + 14.0, row.top() + 35.0);
    let label = pos2(row.left(), scores);
    painter.text(label, Align2::LEFT_CENTER, "Score", theme::strong(theme::BODY), palette.text);
    for (place, &Column { label, seat, side, ref outcome }) in columns.iter().enumerate() {
        let cell = layout.cell(row, place);
        let right = |y: f32| (pos2(cell.right() - 4.0, y), Align2::RIGHT_CENTER);
        let font = theme::font(theme::SMALL + 1.0);
        let name = widgets::cut_text(
            painter,
            right(names),
            cell.width() - 26.0,
            label,
            font,
            palette.text,
        );
        widgets::side_badge(ui, pos2(name.left() - 13.0, names), seat, side);

        let score = text::score(outcome.score);
        let (words, color) = match &outcome.fault {
            Some(fault) => (format!("{}, {score}", fault.kind), palette.bad),
            None if outcome.rank == 1 => (score.clone(), palette.accent_text),
            None => (score.clone(), palette.text),
        };
        widgets::cut_text(
            painter,
            right(scores),
            cell.width(),
            &words,
            theme::strong(theme::BODY),
            color,
        );
        let mut about = format!("{label} scored {score}, rank {}", outcome.rank);
        about.extend(outcome.fault.iter().map(|fault| format!("\n{}", fault.message)));
        widgets::describe(ui, cell, seat, &about).on_hover_text(about);
    }
    painter.hline(row.x_range(), row.bottom() - 0.5, (1.0, palette.border));
}

fn sections_ui(
    ui: &mut Ui,
    layout: &Layout,
    columns: &[Column],
    sections: &[CardSection],
) -> Option<u32> {
    let mut wanted_turn = None;
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        let weak_line = |ui: &mut Ui, height, words: &str, font| {
            let (_, line) = ui.allocate_space(vec2(layout.table_width, height));
            let start = line.left_bottom() - vec2(0.0, LINE_HEIGHT / 2.0);
            ui.painter().text(start, Align2::LEFT_CENTER, words, font, theme::of(ui).weak);
        };
        for section in sections {
            let title = section.title.to_uppercase();
            weak_line(ui, HEADING_HEIGHT, &title, theme::strong(theme::SMALL - 1.0));
            for row in &section.rows {
                wanted_turn = row_ui(ui, layout, columns, row).or(wanted_turn);
            }
            if !section.note.is_empty() {
                weak_line(ui, LINE_HEIGHT, &section.note, theme::font(theme::SMALL + 0.5));
            }
        }
    });
    wanted_turn
}

/// Returns its round's first turn, if it was clicked.
fn row_ui(ui: &mut Ui, layout: &Layout, columns: &[Column], row: &CardRow) -> Option<u32> {
    let is_link = row.first_turn.is_some();
    let sense = if is_link { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(layout.table_width, LINE_HEIGHT), sense);
    response.widget_info(|| {
        let cells = columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.text.is_empty());
        let cells: Vec<_> =
            cells.map(|(column, cell)| format!("{} {}", column.label, cell.text)).collect();
        let role = if is_link { Role::Button } else { Role::Label };
        WidgetInfo::labeled(role, true, format!("{}: {}", row.label, cells.join("; ")))
    });
    if ui.is_rect_visible(rect) {
        let palette = theme::of(ui);
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(rect, 3, palette.raised);
        }
        let color = if is_link { palette.accent_text } else { palette.text };
        let (start, font) =
            ((rect.left_center(), Align2::LEFT_CENTER), theme::font(theme::SMALL + 1.0));
        widgets::cut_text(ui.painter(), start, LABEL_WIDTH, &row.label, font, color);
        for (place, (column, cell)) in columns.iter().zip(&row.cells).enumerate() {
            paint_cell(ui, layout.cell(rect, place), column.side, cell);
        }
    }
    let hint = if is_link { ". Click to watch it" } else { "" };
    let response = response.on_hover_ui(|ui| drop(ui.label(format!("{}{hint}.", row.help))));
    row.first_turn.filter(|_| response.clicked())
}

fn paint_cell(ui: &Ui, rect: Rect, side: usize, cell: &CardCell) {
    let palette = theme::of(ui);
    if let Some(share) = cell.bar {
        let bar = rect.shrink2(vec2(0.0, 2.0));
        let bar = bar.with_min_x(bar.right() - bar.width() * share.clamp(0.0, 1.0) as f32);
        ui.painter().rect_filled(bar, 3, palette.seat(side).gamma_multiply(0.24));
    }
    let color = match cell.tone {
        CellTone::Plain => palette.text,
        CellTone::Faint => palette.weak,
        CellTone::Good => palette.good,
        CellTone::Alarming => palette.bad,
    };
    let end = (rect.right_center() - vec2(4.0, 0.0), Align2::RIGHT_CENTER);
    let font = theme::font(theme::SMALL + 0.5);
    widgets::cut_text(ui.painter(), end, rect.width(), &cell.text, font, color);
}
