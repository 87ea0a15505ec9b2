//! The standings, with a chart of what decides the ranks.

use agon_base::text;
use agon_league::{Criterion, Rating, ResultsTable, Standing, Status};
use egui::{Align2, Rangef, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::{theme, widgets};

const RANK_WIDTH: f32 = 48.0;
const INTERVAL_WIDTH: f32 = 120.0;
/// In a narrower row, the names need the room that the intervals would take.
const WIDE_ROW: f32 = 900.0;

/// A title, a width, and a cell's text.
type Column = (&'static str, f32, fn(&Standing) -> Option<String>);

/// A figure, with the margin of its 95% interval.
#[derive(Clone, Copy)]
pub struct Estimate {
    value: f64,
    margin: f64,
}

impl From<Rating> for Estimate {
    fn from(rating: Rating) -> Self {
        Self { value: rating.value, margin: rating.high - rating.value }
    }
}

/// The span on which a field's figures are drawn.
#[derive(Clone, Copy)]
pub struct Scale(Rangef);

impl Scale {
    pub fn of(estimates: impl Iterator<Item = Estimate>) -> Self {
        let widen = |span: Rangef, Estimate { value, margin }| {
            Rangef::new(
                span.min.min((value - margin) as f32),
                span.max.max((value + margin) as f32),
            )
        };
        let span = estimates.fold(Rangef::NOTHING, widen);
        Self(if span.span() > 0.0 { span } else { span.expand(1.0) })
    }

    pub fn paint(self, ui: &Ui, rect: Rect, Estimate { value, margin }: Estimate) {
        let x = |value: f64| egui::remap(value as f32, self.0, rect.x_range());
        let (palette, y) = (theme::of(ui), rect.center().y);
        ui.painter().hline(x(value - margin)..=x(value + margin), y, (1.5, palette.weak));
        ui.painter().circle_filled(pos2(x(value), y), 4.0, palette.accent);
    }
}

fn charted(table: &ResultsTable, standing: &Standing) -> Option<Estimate> {
    let (value, margin) = table.deciding_figure(standing)?;
    Some(Estimate { value, margin: margin.unwrap_or_default() })
}

/// A bracket has no chart, since no figure decides its ranks.
fn chart_title(table: &ResultsTable) -> Option<&'static str> {
    match table.ranked_by() {
        Criterion::Score => Some("MEAN, 95%"),
        Criterion::Points => Some("POINTS"),
        _ => None,
    }
}

pub fn rating_text(rating: Rating) -> String {
    format!("{:.0} ± {:.0}", rating.value, rating.high - rating.value)
}

fn columns(table: &ResultsTable) -> Vec<Column> {
    let mut columns: Vec<Column> = vec![
        ("POINTS", 58.0, |it| it.points.map(|points| points.to_string())),
        ("MEAN", 62.0, |it| (it.matches > 0).then(|| text::score(it.score))),
        ("SD", 58.0, |it| it.deviation.map(text::score)),
        ("WON", 54.0, |it| Some(it.wins.to_string())),
        ("DRAWN", 58.0, |it| Some(it.draws.to_string())),
        ("LOST", 50.0, |it| Some(it.losses.to_string())),
        ("FAULTS", 60.0, |it| (it.faults > 0).then(|| it.faults.to_string())),
        ("MARKS", 58.0, |it| (it.marks > 0).then(|| it.marks.to_string())),
        ("RATING, 95%", 100.0, |it| it.rating.map(rating_text)),
    ];
    columns.retain(|(_, _, cell)| table.standings.iter().any(|it| cell(it).is_some()));
    columns
}

/// The room for the name, the right edge of each column, and the room for the interval.
fn divide(row: Rect, columns: &[Column], has_chart: bool) -> (Rect, Vec<f32>, Option<Rect>) {
    let row = row.with_max_x(row.right() - 14.0);
    // Most spare room goes to the intervals, which keeps the figures near the names.
    let spare = 0.7 * (row.width() - WIDE_ROW);
    let interval =
        (spare > 0.0 && has_chart).then(|| row.with_min_x(row.right() - INTERVAL_WIDTH - spare));
    let end = interval.map_or(row.right(), |it| it.left() - 14.0);
    let start = end - columns.iter().map(|column| column.1).sum::<f32>();
    let edges = columns.iter().scan(start, |edge, column| {
        *edge += column.1;
        Some(*edge)
    });
    (row.with_min_x(row.left() + RANK_WIDTH).with_max_x(start), edges.collect(), interval)
}

/// Returns an entrant that was clicked.
pub fn show(ui: &mut Ui, table: &ResultsTable) -> Option<usize> {
    let (columns, mut clicked) = (columns(table), None);
    widgets::list_card(ui).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for standings in table.by_role() {
                let role = table.spec.role_of(standings[0].entrant);
                header_ui(
                    ui,
                    if table.rules.info.roles.len() > 1 { role } else { "agent" },
                    &columns,
                    chart_title(table),
                );
                let scale =
                    Scale::of(standings.iter().filter_map(|standing| charted(table, standing)));
                widgets::long_list(ui, role, standings, theme::CONTROL_HEIGHT, |ui, standing| {
                    let is_clicked = row_ui(ui, table, standing, &columns, scale);
                    clicked = clicked.or(is_clicked.then_some(standing.entrant));
                });
            }
        })
    });
    clicked
}

fn header_ui(ui: &mut Ui, who: &str, columns: &[Column], chart: Option<&str>) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), theme::ROW_HEIGHT));
    let (name, edges, interval) = divide(rect, columns, chart.is_some());
    let title = |x: f32, anchor, text: &str| {
        let font = theme::strong(theme::SMALL - 0.5);
        ui.painter().text(pos2(x, rect.center().y), anchor, text, font, theme::of(ui).weak);
    };
    title(name.left(), Align2::LEFT_CENTER, &who.to_uppercase());
    for (x, column) in edges.into_iter().zip(columns) {
        title(x, Align2::RIGHT_CENTER, column.0);
    }
    if let Some((room, chart)) = interval.zip(chart) {
        title(room.center().x, Align2::CENTER_CENTER, chart);
        let words = format!("Chart of {}", chart.to_lowercase());
        let response = ui.interact(room, ui.scope_id().with(("chart", who)), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &words));
    }
}

fn row_ui(
    ui: &mut Ui,
    table: &ResultsTable,
    standing: &Standing,
    columns: &[Column],
    scale: Scale,
) -> bool {
    let (name, played) = (table.label(standing.entrant), standing.matches > 0);
    let score = if played { text::score(standing.score) } else { "–".to_owned() };
    let (leads, remarks) = (standing.rank == 1 && played, table.remarks(standing));
    let label = format!("Rank {}: {name}, {score}", standing.rank);
    let row = widgets::row(ui, theme::CONTROL_HEIGHT, &label, leads);
    if !ui.is_rect_visible(row.rect) {
        return row.clicked();
    }
    let (palette, painter, font) = (theme::of(ui), ui.painter(), theme::font(theme::BODY));
    let (room, edges, interval) = divide(row.rect, columns, chart_title(table).is_some());
    let number = |x: f32, text: String, color| {
        painter.text(pos2(x, room.center().y), Align2::RIGHT_CENTER, text, font.clone(), color);
    };
    let rank_color = if leads { palette.accent_text } else { palette.weak };
    number(room.left() - 16.0, standing.rank.to_string(), rank_color);
    let start = (room.left_center(), Align2::LEFT_CENTER);
    let width = room.width() * if remarks.is_empty() { 1.0 } else { 0.65 };
    let taken = widgets::cut_text(painter, start, width, name, font.clone(), palette.text);
    let after = (taken.right_center() + vec2(10.0, 1.0), Align2::LEFT_CENTER);
    let color = if standing.status == Status::Disqualified { palette.bad } else { palette.weak };
    widgets::cut_text(
        painter,
        after,
        room.right() - after.0.x,
        &remarks,
        theme::font(theme::SMALL),
        color,
    );
    for (x, (title, _, cell)) in edges.into_iter().zip(columns) {
        let color = match *title {
            "POINTS" | "MEAN" => palette.text,
            "FAULTS" => palette.bad,
            "MARKS" => palette.accent_text,
            _ => palette.weak,
        };
        number(x, cell(standing).unwrap_or_default(), color);
    }
    if let (Some(rect), Some(estimate)) = (interval, charted(table, standing)) {
        scale.paint(ui, rect, estimate);
    }
    let file = &table.spec.entrants[standing.entrant].file;
    row.on_hover_text(format!("Show the matches of {name} ({file})\n{remarks}").trim_end())
        .clicked()
}
